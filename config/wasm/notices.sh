#!/bin/sh
# Usage: notices.sh SOURCES
# Prints the licences of the libraries in the WebAssembly module.
set -eu

echo "noisetile.wasm holds code from these libraries."
for file in "$1"/*/LICENSE* "$1"/*/COPYING /usr/share/doc/libxxhash-dev/copyright /usr/share/doc/wasi-libc/copyright; do
    printf '\n==== %s ====\n\n' "$(basename "${file%/*}")"
    cat "$file"
done
