#!/bin/sh
# Usage: fetch-sources.sh FOLDER PACKAGE...
# Unpacks each of this release's source packages as FOLDER/PACKAGE, unless all are there.
# apt works from lists of its own, so this needs no root and changes nothing else.
set -eu

mkdir -p "$1"
folder=$(realpath "$1")
shift
(cd "$folder" && ls -d "$@") >/dev/null 2>&1 && exit

if ! command -v apt-get >/dev/null; then
    echo "This system has no apt. Unpack the source of each of these in $folder/NAME: $*" >&2
    exit 1
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir lists

. /etc/os-release
# shellcheck disable=SC2016 # apt expands these
apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' |
    grep -E " $VERSION_CODENAME (main|universe)$" | sort -u >sources.list

private_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=- \
        -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work" -o APT::Sandbox::User="$(id -un)" "$@"
}

private_apt update
private_apt source --only-source "$@" >/dev/null
for package in "$@"; do
    rm -rf "${folder:?}/$package"
    mv "$package"-*/ "$folder/$package"
done
