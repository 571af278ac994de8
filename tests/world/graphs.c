#include "graphs.h"

#include "pictures.h"
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>

char *text_of_nodes(const char *nodes)
{
    char *text;
    if (asprintf(&text,
                 "{'version': 1, 'width': 8, 'elevation': [-4, 4], 'output': 'out', 'nodes': {%s}}",
                 nodes) < 0) {
        abort(); /* benchmarks call this too, outside any test */
    }
    for (char *quote = text; (quote = strchr(quote, '\'')) != NULL;) {
        *quote = '"';
    }
    return text;
}

bool parse_nodes_into(nt_world *world, const char *nodes, nt_error *error)
{
    char *text = text_of_nodes(nodes);
    const nt_picture_source pictures = source_of_one(sketch_file());
    const bool parsed = nt_world_parse_with(world, "test", nt_text_of(text), &pictures, error);
    free(text);
    return parsed;
}

nt_world world_of_nodes(const char *nodes)
{
    nt_world world;
    nt_error error;
    ck_assert_msg(parse_nodes_into(&world, nodes, &error), "%s", error.detail);
    return world;
}

static void write_fractal(FILE *out, uint64_t *state)
{
    static const char *const kinds[] = {
        "'type': 'value', 'octaves': 3",
        "'type': 'perlin', 'max_octaves': 4, 'taper': 0.2, 'warp': 0.2",
        "'type': 'simplex', 'octaves': 2, 'fractal': 'hybrid'",
        "'type': 'simplex', 'max_octaves': 3, 'fractal': 'ridged', 'rounding': 0.3",
        "'type': 'simplex', 'max_octaves': 4, 'eroded': true",
        "'type': 'cellular', 'octaves': 1",
        "'type': 'perlin', 'fractal': 'billow', 'smoothing': 'linear', 'max_octaves': 9",
    };
    const char *kind = kinds[random_integer(state, 0, NT_COUNT(kinds) - 1)];
    fprintf(out, "%s, 'frequency': %.2f, 'range': [-1, 1]", kind, random_number(state, 2, 12));
}

/* Its first input is the node before, so that the output needs every node. */
static void write_operator(FILE *out, uint64_t *state, int index)
{
    const int a = index - 1;
    const int b = (int)random_integer(state, 0, a);
    const int c = (int)random_integer(state, 0, a);
    const double x = random_number(state, 0.2, 0.8);
    static const char *const lists[] = {"add", "subtract", "multiply", "min", "max"};
    const int64_t kind = random_integer(state, 0, 13);
    if (kind == 0) {
        fprintf(out, "'smoothstep': 'n%d', 'from': %.2f, 'to': -0.1", a, x);
    } else if (kind == 1) {
        fprintf(out, "'curve': 'n%d', 'points': [[-1, 0.5], [-0.2, 0], [%.2f, 0.3], [1.5, 1]]", a,
                x);
    } else if (kind == 2) {
        fprintf(out, "'terrace': 'n%d', 'step': 0.5, 'sharpness': %.2f", a, x);
    } else if (kind == 3) {
        fprintf(out, "'warp': 'n%d', 'distance': 0.02, 'frequency': 5, 'octaves': %d", a,
                1 + b % 3);
    } else if (kind == 10) {
        fprintf(out, "'%s': 'n%d'", b % 2 ? "abs" : "sine", a);
    } else if (kind == 11) {
        fprintf(out, "'transform': 'n%d', 'scale': [%.2f, 1.5], 'rotate': %d, 'offset': [1, 2]", a,
                1 + x, 40 * c);
    } else if (kind == 12) {
        fprintf(out, "'%s': ['n%d', 'n%d'], 'smooth': %.2f", lists[3 + c % 2], a, b, x);
    } else if (kind == 13) {
        fprintf(out, "'%s': ['n%d', 2]", b % 2 ? "divide" : "power", a);
    } else if (kind == 9) {
        fprintf(out, "'blend': ['n%d', 'n%d'], 'by': 'n%d'", a, b, c);
    } else {
        fprintf(out, "'%s': ['n%d', 'n%d']", lists[kind - 4], a, b == a ? 0 : b);
    }
}

const char *random_nodes(uint64_t *state)
{
    enum { FRACTALS = 3, NODES = 8 };
    static char nodes[2048];
    FILE *out = fmemopen(nodes, sizeof nodes, "w");
    for (int i = 0; i < NODES; i++) {
        fprintf(out, "'n%d': {", i);
        if (i < FRACTALS) {
            write_fractal(out, state);
        } else {
            write_operator(out, state, i);
        }
        fputs("}, ", out);
    }
    fprintf(out, "'out': {'add': ['n%d', 'n1', 0.25]}", NODES - 1);
    fclose(out);
    return nodes;
}
