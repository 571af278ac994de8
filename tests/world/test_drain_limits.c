/* A world that drains runs several programs, and each must be within the limits when it loads. */
#include "graphs.h"
#include "support/support.h"

#include <stdio.h>
#include <string.h>

static nt_error error;

static bool loads(const char *nodes)
{
    nt_world world;
    const bool loaded = parse_nodes_into(&world, nodes, &error);
    if (loaded) {
        nt_world_clear(&world);
    }
    return loaded;
}

START_TEST(the_inputs_of_the_lattice_are_bounded)
{
    ck_assert(loads("'wet': {'multiply': [1e9, 1e2]}, 'out': {'drain': 1, 'rain': 'wet'}"));
    ck_assert(!loads("'wet': {'multiply': [1e9, 1e9]}, 'out': {'drain': 1, 'rain': 'wet'}"));
    ck_assert_ptr_nonnull(strstr(error.detail, "wet"));
    ck_assert(!loads("'r': {'multiply': [1e9, 1e9]}, 'out': {'drain': 1, 'ruggedness': 'r'}"));
}

/* The chain is used both under the drain, where time stands still, and beside it. */
static bool loads_with_chain(int length)
{
    char nodes[32768] = "'n0': {'type': 'perlin'}";
    char *end = nodes + strlen(nodes);
    for (int i = 1; i <= length; i++) {
        end += sprintf(end, ", 'n%d': {'abs': 'n%d'}", i, i - 1);
    }
    sprintf(end, ", 'land': {'drain': 'n%d'}, 'out': {'add': ['land', 'n%d']}", length, length);
    return loads(nodes);
}

START_TEST(the_program_must_fit_at_any_time)
{
    ck_assert(loads_with_chain(NT_MAX_NODES / 2 - 6));
    ck_assert(!loads_with_chain(NT_MAX_NODES / 2 + 4));
    ck_assert_ptr_nonnull(strstr(error.detail, "more than 1024 nodes"));
    ck_assert_ptr_nonnull(strstr(error.detail, "lie under \"land\""));
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_inputs_of_the_lattice_are_bounded);
    tcase_add_test(tests, the_program_must_fit_at_any_time);
}
