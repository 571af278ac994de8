#!/bin/sh
# Usage: export.sh PROGRAM
# Times an export on one core and on two, in turn, and compares the best of each.
# It writes to memory, so that the disk is not what is measured; TMPDIR picks another place.
set -eu
program=$1
scratch=$(mktemp -d "${TMPDIR:-/dev/shm}/noisetile-bench-XXXXXX")
trap 'rm -rf "$scratch"' EXIT
trap 'exit 1' INT TERM

# The first two processors that this process may use.
cores=$(taskset -cp $$ | sed 's/.*: //' | tr , '\n' |
    while IFS=- read -r first last; do seq "$first" "${last:-$first}"; done | head -2 | paste -sd,)
[ "${cores#*,}" != "$cores" ] || { echo "this needs two cores" >&2 && exit 1; }

# Prints the count of cores, then milliseconds.
time_export() {
    count=$1 list=$2
    shift 2
    start=$(date +%s%N)
    taskset -c "$list" "$program" export --quiet "$@" 2>/dev/null
    echo "$count $((($(date +%s%N) - start) / 1000000))"
    rm -rf "${scratch:?}"/*
}

compare() {
    output=$1
    shift
    for _ in 1 2 3 4 5; do
        time_export 1 "${cores%,*}" "$@" -o "$scratch/$output"
        time_export 2 "$cores" "$@" -o "$scratch/$output"
    done | awk -v name="$* -o $output" '
        !($1 in best) || $2 < best[$1] { best[$1] = $2 }
        END { printf "%-64s %7d %7d %6.2f\n", name, best[1], best[2], best[1] / best[2] }'
}

printf '%-64s %7s %7s %6s\n' "export, best of 5, in ms" "1 core" "2 cores" ratio
for output in tiles/ tiles.mbtiles; do
    compare "$output" layer=terrain-rgb --zoom 0-5
    compare "$output" world=earth layer=terrain-rgb --zoom 0-4
done
