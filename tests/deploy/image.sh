#!/bin/sh
# Builds the Dockerfile, starts the image as it stands, and checks it from outside.
# It uses Docker where an engine answers. Otherwise it uses buildah, which needs root, on a base
# made from this machine's apt sources.
set -eu

install_packages() { sh config/make/install-packages.sh "$@"; }
fail() { echo "test-image: $*" >&2; exit 1; }

work=$(mktemp -d)
name=noisetile-test-$$
quickly=--build-arg=ISAS=baseline # other tests cover the wider kernels

wait_for_start() {
    for _ in $(seq 600); do
        server_log | grep -q 'listening on' && return
        sleep 0.1
    done
    fail "it did not start: $(server_log)"
}

# Each of these two starts the server, sets `url`, and defines inside, server_log and stop_server.

start_with_docker() {
    trap 'docker rm -f "$name" >/dev/null; docker rmi "$name" >/dev/null; rm -rf "$work"' EXIT
    inside() { docker exec "$name" "$@"; }
    server_log() { docker logs "$name" 2>&1; }
    stop_server() { docker stop "$name" >/dev/null && [ "$(docker wait "$name")" = 0 ]; }

    docker build $quickly -t "$name" .
    docker image inspect "$name" >"$work/description"
    docker run -d --name "$name" --read-only --tmpfs /tmp --cap-drop ALL -p 127.0.0.1::8080 "$name"
    wait_for_start
    url=http://$(docker port "$name" 8080)
}

builder() {
    BUILDAH_ISOLATION=chroot buildah --root "$work/storage" --runroot "$work/run" \
        --storage-driver vfs "$@"
}

# The base also trusts this machine's own certificate authorities, as a proxy may need.
make_base() {
    . /etc/os-release
    ls /etc/apt/sources.list.d/"$ID".sources /etc/apt/sources.list 2>/dev/null | head -n 1 \
        | xargs mmdebstrap --quiet --variant=minbase --dpkgopt=force-unsafe-io \
            --dpkgopt='path-exclude=/usr/share/doc/*' \
            --dpkgopt='path-include=/usr/share/doc/*/copyright' "$VERSION_CODENAME" "$work/base.tar"
    base=$(builder from scratch)
    builder add -q "$base" "$work/base.tar" /
    certificates=/usr/local/share/ca-certificates
    [ ! -d $certificates ] || builder copy -q "$base" $certificates $certificates
    builder commit -q --rm "$base" localhost/base
}

# buildah cannot run an image as a service. So the image's own command, user and environment run
# as PID 1 of a new namespace, on a read-only mount of its files. The network is this machine's.
start_with_buildah() {
    trap '[ -z "${launcher-}" ] || kill -KILL "$launcher" 2>/dev/null; rm -rf "$work"' EXIT
    inside() { $enter NOISETILE_PORT="${url##*:}" "$@"; }
    server_log() { cat "$work/log"; }
    stop_server() { kill -TERM "$(cat /proc/"$launcher"/task/*/children)" && wait "$launcher"; }

    install_packages buildah:buildah mmdebstrap:mmdebstrap
    make_base
    builder bud --format docker --pull-never $quickly --build-arg BASE=localhost/base -t "$name" .
    builder inspect --type image "$name" >"$work/description"
    setting() { builder inspect --type image --format "$1" "$name"; }
    root=$(builder mount "$(builder from --pull-never "$name")")
    enter="chroot --userspec=$(setting '{{.Docker.Config.User}}') $root env -i"
    enter="$enter $(setting '{{range .Docker.Config.Env}}{{.}} {{end}}')"
    command=$(setting '{{with .Docker.Config}}{{range .Entrypoint}}{{.}} {{end}}{{range .Cmd}}{{.}} {{end}}{{end}}')

    : >"$work/log"
    unshare --mount --pid --kill-child sh -c \
        "mount --bind -o ro $root $root && exec $enter NOISETILE_PORT=0 $command" 2>"$work/log" &
    launcher=$!
    wait_for_start
    url=http://127.0.0.1:$(server_log | sed -n 's/^listening on [^ ]*:\([0-9]*\) .*/\1/p')
}

install_packages curl:curl
if docker info >/dev/null 2>&1; then
    start_with_docker
elif [ "$(id -u)" -eq 0 ]; then
    start_with_buildah
else
    rmdir "$work"
    exec sudo sh "$0"
fi

server_log | grep -q 'listening on http://0\.0\.0\.0:' || fail "it is not on all addresses"
[ "$(inside id -u)" -gt 0 ] || fail "it runs as root"
tr -d ' \n' <"$work/description" | grep -q '"Test":\["CMD","noisetile","health"\]' \
    || fail "it has no HEALTHCHECK"
inside noisetile health || fail "noisetile health failed"
inside sh -c 'for tool in cc gcc make node npm; do ! command -v $tool || exit 1; done' \
    || fail "it has build tools"
for library in maplibre libdeflate; do
    inside grep -qi $library /usr/local/share/doc/noisetile/NOTICES || fail "it has no notice for $library"
done
inside noisetile site world=moon layer=height -q -o /tmp/site || fail "noisetile site failed"
curl -fsS "$url/tiles/0/0/0.png?world=earth" -o "$work/tile.png"
[ "$(head -c 4 "$work/tile.png" | tail -c 3)" = PNG ] || fail "the tile is not a PNG"
curl -fsS "$url/" -o "$work/page.html"
grep -qi '<!doctype html>' "$work/page.html" || fail "the page is not HTML"
stop_server || fail "it did not exit 0 on SIGTERM as PID 1"
launcher=
echo "test-image: passed"
