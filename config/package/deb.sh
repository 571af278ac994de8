#!/bin/sh
# Usage: deb.sh VERSION MAINTAINER FOLDER
# Packs the tree installed in debian/noisetile, and leaves the package in FOLDER.
set -eu
umask 022
root=debian/noisetile

strip $root/usr/bin/noisetile
strip --strip-unneeded $root/usr/lib/*/libnoisetile.so.*
strip --strip-debug $root/usr/lib/*/libnoisetile.a
gzip -9n $root/usr/share/man/man1/noisetile.1

: >debian/control # dpkg-shlibdeps insists on one
depends=$(dpkg-shlibdeps -O $root/usr/bin/noisetile)
size=$(du -sk $root | cut -f1)

mkdir $root/DEBIAN
echo 'activate-noawait ldconfig' >$root/DEBIAN/triggers
cat >$root/DEBIAN/control <<END
Package: noisetile
Version: $1
Architecture: $(dpkg --print-architecture)
Maintainer: $2
Installed-Size: $size
Depends: ${depends#*=}
Section: graphics
Priority: optional
Description: tile server and exporter for procedural terrain
 Renders noise, islands and planets into heightmaps, normal maps and web map
 tiles. It serves them over HTTP with a map to explore and draw on, or writes
 them to images, glTF levels, tile archives and static sites.
 The C library libnoisetile gives other programs the same terrain.
END

dpkg-deb --root-owner-group --build $root "$3"
