#!/bin/sh
# Usage: notices.sh NODE_MODULES
# Prints the licence of each package there. One without a licence file must state it in its README.
set -eu

echo "noisetile embeds MapLibre GL JS, whose files bundle code from the packages that it"
echo "depends on. These are the notices of all of them."

cd "$1"
for manifest in maplibre-gl/package.json $(find . -path ./maplibre-gl -prune -o \
    -regextype posix-extended -regex '(\.|.*/node_modules)/(@[^/]+/)?[^/]+/package.json' -print |
    LC_ALL=C sort); do
    folder=${manifest%/*}
    printf '\n==== %s ====\n\n' "$(node -p "p = require('./$manifest'), p.name + ' ' + p.version")"
    licence=$(find "$folder" -maxdepth 1 -iname 'licen[cs]e*' -exec cat {} +)
    [ -n "$licence" ] || licence=$(sed -n '/^#* *Licen[cs]e/,$p' "$folder/README.md")
    [ -n "$licence" ] || { echo "$folder has no licence text" >&2 && exit 1; }
    printf '%s\n' "$licence"
done
