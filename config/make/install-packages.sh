#!/bin/sh
# Usage: install-packages.sh PACKAGE[:COMMAND]...
# Installs the Debian packages that are missing. Without apt, it lists them instead.
set -eu

is_present() {
    case $1 in
    *:*) command -v "${1#*:}" >/dev/null ;;
    *) dpkg-query -W -f '${Status}' "$1" 2>/dev/null | grep -q 'ok installed' ;;
    esac
}

missing=
for wanted in "$@"; do
    is_present "$wanted" || missing="$missing ${wanted%:*}"
done
[ -n "$missing" ] || exit 0

if ! command -v apt-get >/dev/null; then
    echo "This system has no apt. If the build fails, install its equivalents of:$missing"
    exit 0
fi

echo "Installing:$missing"
as_root=
[ "$(id -u)" -eq 0 ] || as_root=sudo
$as_root apt-get update -qq
# shellcheck disable=SC2086 # one word for each package
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
