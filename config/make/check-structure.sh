#!/usr/bin/env bash
# Usage: check-structure.sh OBJECT...
# Checks that includes point down the table of modules in docs/development.md, and that neither the
# headers nor the objects depend on one another in a ring.
set -euo pipefail

# Prints "FILE HEADER" for each include of the project's own, found as the compiler finds it.
includes() {
    grep -rE --include='*.[ch]' '^\s*#\s*include' src \
        | sed -nE 's/^([^:]*):[^"<]*["<]([^">]*).*/\1 \2/p' \
        | while read -r file name; do
            for header in "${file%/*}/$name" "src/$name"; do
                if [ -f "$header" ]; then
                    echo "$file $(realpath --relative-to=. "$header")"
                    break
                fi
            done
        done
}

# Prints "USER DEFINER" for each symbol that one object takes from another.
links() {
    nm -A -P -g "$@" | awk '
        { sub(/:$/, "", $1) }
        $3 == "U" { uses[$1 " " $2]; next }
        { definer[$2] = $1 }
        END {
            for (use in uses) {
                split(use, part)
                if (part[2] in definer) print part[1], definer[part[2]]
            }
        }'
}

check_order() {
    awk -v modules="$(sed -nE 's,^\| `(src/[a-z_]+)` \|.*,\1,p' docs/development.md | xargs)" '
        function complain(problem) { if (!said[problem]++) print problem; failed = 1 }
        function rank_of(file, folder) {
            split(file, folder, "/")
            module = folder[1] "/" folder[2]
            if (!(module in rank)) complain(module " is not among the modules in docs/development.md")
            return module in rank ? rank[module] : 0
        }
        BEGIN { for (i = split(modules, name); i > 0; i--) rank[name[i]] = i }
        rank_of($1) > rank_of($2) { complain($1 " includes " $2 ", from a module above its own") }
        END { exit failed }' >&2
}

# tsort names the members of any ring.
check_no_ring() {
    tsort >/dev/null || { echo "Those $1 depend on one another in a ring." >&2; return 1; }
}

edges=$(includes)
check_order <<<"$edges"
check_no_ring headers <<<"$edges"
links "$@" | check_no_ring objects
