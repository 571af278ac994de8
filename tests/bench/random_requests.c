#include "random_requests.h"

#include "base/common.h"
#include "support/support.h"

#include <inttypes.h>
#include <math.h>

#define ONE_OF(state, ...) \
    one_of(state, (const char *[]){__VA_ARGS__}, NT_COUNT(((const char *[]){__VA_ARGS__})))

static const char *one_of(uint64_t *state, const char *const *words, size_t count)
{
    return words[random_integer(state, 0, (int64_t)count - 1)];
}

static double random_scale(uint64_t *state, double low, double high)
{
    return exp(random_number(state, log(low), log(high)));
}

static const char *random_type(uint64_t *state)
{
    return ONE_OF(state, "value", "perlin", "simplex", "cellular");
}

void write_random_noise(FILE *query, uint64_t *state)
{
    fprintf(query, "&type=%s", random_type(state));
    fprintf(query, "&frequency=%.0f", random_scale(state, 1, 1e4));
    fprintf(query, "&gain=%.2f", random_number(state, 0.3, 0.95));
    if (random_integer(state, 0, 1)) {
        fprintf(query, "&octaves=%.0f", random_scale(state, 1, 32));
    }
    fputs(ONE_OF(state, "", "&surface=sphere"), query);
    fputs(ONE_OF(state, "", "", "&warp=0.3", "&warp=4"), query);
    fputs(ONE_OF(state, "", "", "&lacunarity=1.5", "&lacunarity=3", "&repeat=xy"), query);
    fputs(ONE_OF(state, "", "", "", "&smoothing=step", "&smoothing=linear"), query);
    fputs(ONE_OF(state, "", "", "&fractal=ridged", "&fractal=hybrid"), query);
    fputs(ONE_OF(state, "", "", "", "&value_mix=0.5", "&gradients=varied"), query);
}

void write_random_tile(FILE *query, uint64_t *state)
{
    const int64_t z = random_integer(state, 0, 22);
    fprintf(query, "&z=%" PRId64, z);
    for (const char *axis = "xy"; *axis != '\0'; axis++) {
        fprintf(query, "&%c=%" PRId64, *axis, random_integer(state, 0, (1 << z) - 1));
    }
    fprintf(query, "&seed=%" PRId64, random_integer(state, 0, 999));
    fputs(ONE_OF(state, "&size=16", "&size=88", "&size=129&edge=shared", "&size=128", "&size=256"),
          query);
    fputs(ONE_OF(state, "", "", "&time=0.3"), query);
}

void write_random_layer(FILE *query, uint64_t *state)
{
    fprintf(query, "&layer=%s",
            ONE_OF(state, "height", "height&depth=8", "normal", "normal&depth=16", "gradient",
                   "terrain-rgb", "terrarium", "hillshade", "relief"));
}

static void write_random_fractal(FILE *nodes, uint64_t *state)
{
    if (random_integer(state, 0, 4) == 0) {
        fputs("'type': 'simplex', 'eroded': true, 'max_octaves': 9", nodes);
    } else {
        fprintf(nodes, "'type': '%s'", random_type(state));
        fprintf(nodes, ", '%s': ", ONE_OF(state, "octaves", "max_octaves"));
        fprintf(nodes, "%.0f", random_scale(state, 1, 12));
        fputs(ONE_OF(state, "", "", ", 'fractal': 'billow'", ", 'warp': 0.3"), nodes);
    }
    fprintf(nodes, ", 'frequency': %.0f", random_scale(state, 1, 1e5));
}

/* A node with no inputs. */
static void write_random_source(FILE *nodes, uint64_t *state)
{
    const int64_t kind = random_integer(state, 0, 4);
    if (kind == 0) {
        fprintf(nodes, "'coordinate': '%s'", ONE_OF(state, "x", "y", "lon", "lat"));
    } else if (kind == 1) {
        fputs("'distance_to': [[0, 0]", nodes);
        for (int left = (int)random_scale(state, 1, 64) - 1; left > 0; left--) {
            fprintf(nodes, ", [%.2f, 3]", random_number(state, 0, 8));
        }
        fputs("]", nodes);
    } else {
        write_random_fractal(nodes, state);
    }
}

/* Of the node `input`, and perhaps of the first. */
static void write_random_operator(FILE *nodes, uint64_t *state, int input)
{
    fprintf(
        nodes,
        ONE_OF(state, "'subtract': ['n%d', 'n0']", "'min': ['n%d', 'n0']", "'max': ['n%d', 0.5]",
               "'multiply': [0.7, 'n%d']", "'blend': ['n%d', 'n0'], 'by': 0.5",
               "'smoothstep': 'n%d', 'from': 0, 'to': 1", "'terrace': 'n%d', 'step': 0.1",
               "'abs': 'n%d'", "'sine': 'n%d'", "'divide': ['n%d', 1.1]", "'power': ['n%d', 0.9]",
               "'curve': 'n%d', 'points': [[0, 0], [0.4, 0.2], [0.5, 0.7], [0.6, 0.8], [1, 1]]"),
        input);
}

void write_random_nodes(FILE *nodes, uint64_t *state)
{
    int last = 0;
    fputs("'n0': {", nodes);
    write_random_fractal(nodes, state);
    for (int64_t left = random_integer(state, 0, 3); left > 0; left--, last++) {
        fprintf(nodes, "}, 'f%d': {", last);
        write_random_source(nodes, state);
        fprintf(nodes, "}, 'n%d': {'add': ['n%d', 'f%d']", last + 1, last, last);
    }
    for (int left = (int)random_scale(state, 1, 40); left > 0; left--, last++) {
        fprintf(nodes, "}, 'n%d': {", last + 1);
        write_random_operator(nodes, state, last);
    }
    fputs("}, 'out': {", nodes);
    fprintf(nodes,
            ONE_OF(state, "'add': ['n%d', 0]",
                   "'transform': 'n%d', 'scale': [0.2, 1], 'rotate': 30",
                   "'warp': 'n%d', 'distance': 0.001, 'frequency': 300, 'octaves': 4"),
            last);
    fputs("}", nodes);
}

void write_costly_nodes(FILE *nodes)
{
    enum { LISTS = 4, LENGTH = 16 };
    for (int i = 0; i < LISTS * LENGTH; i++) {
        fprintf(nodes,
                "'n%d': {'type': 'cellular', 'frequency': 300, 'lacunarity': 1.5, 'gain': 1, "
                "'octaves': 32}, ",
                i);
    }
    for (int list = 0; list < LISTS; list++) {
        fprintf(nodes, "'sum%d': {'add': ['n%d'", list, list * LENGTH);
        for (int i = 1; i < LENGTH; i++) {
            fprintf(nodes, ", 'n%d'", list * LENGTH + i);
        }
        fputs("]}, ", nodes);
    }
    fputs("'out': {'add': ['sum0', 'sum1', 'sum2', 'sum3']}", nodes);
}
