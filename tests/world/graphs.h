/* Worlds for tests: written briefly, drawn at random, and evaluated plainly. */
#ifndef TESTS_WORLD_GRAPHS_H
#define TESTS_WORLD_GRAPHS_H

#include "noise/reference.h"
#include "world/world.h"

/* A world file around `nodes`, where single quotes stand for double ones. The output is the node
 * named `out`, the width is 8, and elevations run from -4 to 4. free() it. */
char *text_of_nodes(const char *nodes);

/* Parses that file. Release the world with nt_world_clear. */
bool parse_nodes_into(nt_world *world, const char *nodes, nt_error *error);

/* The same, but a refusal fails the test. */
nt_world world_of_nodes(const char *nodes);

/* A few fractals, and operators of any kind on them. It lasts until the next call. */
const char *random_nodes(uint64_t *state);

/* The height that docs/maths.md gives: in doubles, and with no branch skipped. */
double reference_world(const cJSON *world, const nt_field *field, double resolution, wide u,
                       wide v);

#endif
