#!/bin/sh
# Usage: embed-web.sh FOLDER FILE...
# Compresses each file into FOLDER, and prints its row for src/web/assets.c.
set -eu

folder=$1
shift
id=0
for plain in "$@"; do
    name=${plain##*/}
    packed=$folder/$name.gz
    gzip -9n <"$plain" >"$packed"
    printf 'ASSET(%d, "%s", %s, "%.16s", "%s", %d, "%s", %d)\n' \
        $((id += 1)) "$name" "${name##*.}" "$(sha256sum <"$plain")" \
        "$plain" "$(wc -c <"$plain")" "$packed" "$(wc -c <"$packed")"
done
