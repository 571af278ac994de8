#include "graph/plan/estimate.h"
#include "graph/plan/plan.h"
#include "support/contains.h"
#include "support/support.h"
#include "world/world.h"

#include <stdio.h>
#include <stdlib.h>
#include <xxhash.h>

static nt_world world;
static nt_error error;

/* Single quotes stand for double ones. */
static bool parse(const char *quoted)
{
    char *text = strdup(quoted);
    for (char *quote = text; (quote = strchr(quote, '\'')) != NULL;) {
        *quote = '"';
    }
    nt_world_clear(&world);
    bool ok = nt_world_parse(&world, "test", nt_text_of(text), &error);
    free(text);
    return ok;
}

/* The output is the node named `out`. */
static bool parse_nodes(const char *nodes)
{
    static char text[NT_MAX_WORLD_FILE_SIZE];
    snprintf(text, sizeof text, "{'version': 1, 'output': 'out', 'nodes': {%s}}", nodes);
    return parse(text);
}

static bool parse_top(const char *members)
{
    char text[1024];
    snprintf(text, sizeof text,
             "{'version': 1, %s, 'output': 'out', 'nodes': {'out': {'type': 'value'}}}", members);
    return parse(text);
}

static const nt_plan *program(void)
{
    static nt_plan linked;
    ck_assert(nt_plan_compile(&linked, &(nt_field){world.graph}, &error));
    return &linked;
}

/* The program, as "kind(inputs)" for each step, or "n@space" for a fractal. */
static const char *outline(void)
{
    static char text[1024];
    FILE *out = fmemopen(text, sizeof text, "w");
    const nt_plan *linked = program();
    for (int i = 0; i < linked->step_count; i++) {
        const nt_step *step = &linked->steps[i];
        const nt_node_kind *kind = nt_kind_of(step->kind);
        fputs(i > 0 ? " " : "", out);
        if (step->kind == NT_NODE_CONSTANT) {
            fprintf(out, "%g", *(const double *)step->settings);
        } else if (step->kind == NT_NODE_FRACTAL) {
            fprintf(out, "n@%d", step->space);
        } else {
            fputs(kind->key, out);
            for (int k = 0; k < kind->arity; k++) {
                fprintf(out, "%c%d%s", k ? ',' : '(', step->inputs[k],
                        k == kind->arity - 1 ? ")" : "");
            }
        }
    }
    fclose(out);
    return text;
}

#define NOISE "'n': {'type': 'perlin'}, "
#define WARP "'distance': 0.1, 'frequency': 3"

static const char *const layouts[][2] = {
    {"'out': {'type': 'value'}, 'unused': {'type': 'value'}", "n@0"},
    {"'out': {'type': 'value', 'warp': 1}", "n@1"},
    {NOISE "'out': {'add': ['n', 2, 'n', 2]}", "n@0 2 add(0,1) add(2,0) add(3,1)"},
    {NOISE "'out': {'subtract': [5, 'n']}", "5 n@0 subtract(0,1)"},
    {NOISE "'out': {'blend': [1, 2], 'by': 'n'}", "1 2 n@0 blend(0,1,2)"},
    {"'out': {'min': ['m', 1]}, " NOISE "'m': {'max': ['n', 'n']}", "n@0 max(0,0) 1 min(1,2)"},
    {NOISE "'out': {'smoothstep': 'n', 'from': 1, 'to': 0}", "n@0 smoothstep(0)"},
    {NOISE "'out': {'curve': 'n', 'points': [[0, 0], [1, 9]], 'note': 'Hi'}", "n@0 curve(0)"},
    {NOISE "'out': {'terrace': 'n', 'step': 0.1}", "n@0 terrace(0)"},
    {NOISE "'out': {'warp': 'n', " WARP "}", "n@1"},
    {NOISE "'w': {'warp': 'n', " WARP "}, 'out': {'multiply': ['n', 'w', 'w']}",
     "n@0 n@1 multiply(0,1) multiply(2,1)"},
};

START_TEST(nodes_are_laid_out_in_order_and_once)
{
    ck_assert_msg(parse_nodes(layouts[_i][0]), "%s", error.detail);
    ck_assert_str_eq(outline(), layouts[_i][1]);
}
END_TEST

START_TEST(a_fractal_takes_the_url_s_names_and_its_own)
{
    ck_assert(parse_nodes("'n': {'type': 'Simplex', 'frequency': 8, 'octaves': 'auto', 'warp': 2,"
                          "'persistence': 0.4, 'smoothing': 2, 'fractal': 'ridged', 'repeat': 'x',"
                          "'rounding': 0.25, 'max_octaves': 'none', 'range': [5, -5]},"
                          "'out': {'warp': 'n', 'octaves': 2, " WARP "}"));
    const nt_fractal_settings *node = world.graph->nodes[0].settings;
    const nt_fractal *f = &node->fractal;
    ck_assert(f->type == NT_SIMPLEX && f->frequency == 8 && f->octaves == NT_OCTAVES_AUTO);
    ck_assert(f->gain == 0.4 && f->lacunarity == 2 && f->smoothing == NT_SMOOTH);
    ck_assert(f->shape == NT_RIDGED && f->rounding == 0.25 && f->max_octaves == 0);
    ck_assert(node->range[0] == 5 && node->range[1] == -5);
    ck_assert_uint_eq(node->keys.stream, XXH3_64bits("n", 1));

    const nt_plan *linked = program();
    const nt_space *own = &linked->spaces[linked->steps[0].space];
    ck_assert(own->kind == NT_NODE_FRACTAL && own->parent == 1);
    ck_assert(linked->spaces[1].kind == NT_NODE_WARP && linked->spaces[1].parent == 0);
    ck_assert(nt_warp_of_fractal(f).distance == 0.25 && f->repeat == NT_REPEAT_X);
}
END_TEST

START_TEST(every_node_has_bounds)
{
    ck_assert(
        parse_nodes("'n': {'type': 'value', 'range': [2, -3]}, 'm': {'multiply': ['n', -2, 'n']},"
                    "'c': {'curve': 'm', 'points': [[0, -40], [1, 5]]},"
                    "'out': {'subtract': ['m', 'c']}"));
    static const double expected[][2] = {{-3, 2}, {-18, 12}, {-40, 5}, {-23, 52}};
    for (int i = 0; i < (int)NT_COUNT(expected); i++) {
        nt_bounds bounds;
        world.graph->output = i;
        ck_assert(nt_field_bound(&(nt_field){world.graph}, &bounds, &error));
        ck_assert(bounds.low == expected[i][0] && bounds.high == expected[i][1]);
    }
}
END_TEST

START_TEST(the_top_level_has_defaults)
{
    ck_assert(parse_top("'elevation': [-100, 900]"));
    ck_assert_str_eq(world.title, "test");
    ck_assert(world.surface == NT_PLANE && world.true_slope_zoom == 12 &&
              world.palette.count == nt_default_palette.count);
    ck_assert(world.bump == 1000 / NT_EQUATOR_METRES);
    ck_assert(world.graph->output_range[0] == -100 && world.graph->output_range[1] == 900);

    ck_assert(parse_top("'title': 'Øy', 'surface': 'sphere', 'bump': 2, 'view': {'lat': 40},"
                        "'colours': [[0, '#0a0B0c'], [0, '#ffffff']]"));
    ck_assert_str_eq(world.title, "Øy");
    ck_assert(world.surface == NT_SPHERE && world.bump == 2);
    ck_assert(world.view.lat == 40 && world.view.zoom == 2 && world.palette.count == 2);
    ck_assert_mem_eq(world.palette.stops[0].rgb, "\x0a\x0b\x0c", 3);
}
END_TEST

static const char *const bad_nodes[][2] = {
    {"", "\"nodes\" must be an object of 1 to 1024"},
    {"'ou': {'type': 'value'}", "output: unknown node \"out\"; did you mean \"ou\"?"},
    {"'out': {'add': ['hils', 1]}, 'hills': {'type': 'value'}",
     "node \"out\": unknown node \"hils\"; did you mean \"hills\"?"},
    {"'out': {'add': ['out', 1]}", "node \"out\": it uses itself, in the cycle out -> out"},
    {"'out': {'type': 'value'}, 'z': {'min': ['a', 1]}, 'a': {'add': ['b', 1]},"
     "'b': {'warp': 'a', " WARP "}",
     "in the cycle a -> b -> a"},
    {"'out': {'type': 'value'}, 'out': {'type': 'value'}", "nodes: \"out\" is given twice"},
    {"'out': {'type': 'value'}, 'unused': {'type': 'perlim'}", "node \"unused\": type must be"},
    {"'': {'type': 'value'}", "a name must be 1 to 63 bytes"},
    {"'out': 5", "node \"out\": a node is an object with"},
    {"'out': {'frequency': 2, 'warp': 1}", "either a noise \"type\" or an operator"},
    {"'out': {'type': 'value', 'octave': 2}", "unknown key \"octave\"; did you mean \"octaves\"?"},
    {"'out': {'type': 'value', 'time': 2}", "unknown key \"time\""},
    {"'out': {'type': 'value', 'range ': [1, 2]}", "has spaces around it"},
    {"'out': {'type': 'value', 'gain': 0.3, 'persistence': 0.4}", "\"gain\" is given twice"},
    {"'out': {'type': 'value', 'gain': 1}", "at most 0.95"},
    {"'out': {'type': 'value', 'repeat': 'x', 'frequency': 2.5}", "frequency must be a whole"},
    {"'out': {'type': 'value', 'range': [0, 1e10]}", "range must be two numbers"},
    {"'out': {'type': 'value', 'note': 1}", "\"note\" must be text"},
    {"'out': {'add': [1]}", "\"add\" takes a list of 2 to 16 inputs"},
    {"'out': {'add': [1, 1e999]}", "must be a node's name, or a number within"},
    {"'out': {'add': [1, {'type': 'value'}]}", "must be a node's name"},
    {"'out': {'add': [1, 2], 'max': [1, 2]}", "unknown key \"max\""},
    {"'out': {'subtract': [1, 2, 3]}", "takes a list of 2 inputs"},
    {"'out': {'blend': [1, 2]}", "\"by\" is missing"},
    {"'out': {'smoothstep': 1, 'from': 1}", "\"to\" is missing"},
    {"'out': {'smoothstep': 1, 'from': 1, 'to': 1}", "must differ"},
    {"'out': {'curve': 1, 'points': [[0, 0]]}", "list of 2 to 16 points"},
    {"'out': {'curve': 1, 'points': [[0, 0], [1]]}", "point 2 must be [x, y]"},
    {"'out': {'curve': 1, 'points': [[0, 0], [0, 1]]}", "the x of point 2"},
    {"'out': {'terrace': 1, 'step': 0}", "step must be a number from 0.000001"},
    {"'out': {'terrace': 1, 'step': ''}", "\"step\" is missing"},
    {"'out': {'terrace': 1e6, 'step': 0.001}", "more than 4194304 steps"},
    {"'out': {'multiply': [1e9, 1e9, 0]}", "node \"out\": its value could pass"},
    {NOISE "'out': {'warp': 'n', 'frequency': 2}", "\"distance\" is missing"},
    {NOISE "'out': {'warp': 'n', 'distance': 1, 'frequency': 2.5, 'repeat': 'xy'}",
     "a whole number"},
};

START_TEST(a_bad_node_is_refused_by_name_and_cause)
{
    ck_assert(!parse_nodes(bad_nodes[_i][0]));
    assert_contains(error.detail, bad_nodes[_i][1]);
    ck_assert_ptr_null(world.graph);
}
END_TEST

static const char *const bad_tops[][2] = {
    {"'colors': []", "did you mean \"colours\"?"},
    {"'surface': 'torus'", "surface must be plane or sphere"},
    {"'elevation': [5, 5]", "max at least"},
    {"'bump': 1e4", "bump must be a number from -1000 to 1000"},
    {"'view': {'zom': 1}", "view: unknown key \"zom\""},
    {"'view': [1]", "view: expected an object"},
    {"'colours': [[0, '#000000']]", "2 to 32 stops"},
    {"'colours': [[0, '#000000'], [1, 'red']]", "colour 2 must be"},
    {"'colours': [[0, '#000000'], [-1, '#000000']]", "colour 2 lies below"},
};

START_TEST(a_bad_top_level_is_refused)
{
    ck_assert(!parse_top(bad_tops[_i][0]));
    assert_contains(error.detail, bad_tops[_i][1]);
}
END_TEST

START_TEST(the_version_is_checked_first)
{
    static const char *const texts[] = {"{'version': 2, 'new': 1}", "{}", "[1]", "3"};
    for (size_t i = 0; i < NT_COUNT(texts); i++) {
        ck_assert(!parse(texts[i]));
        assert_contains(error.detail, "\"version\" is the number 1");
    }
}
END_TEST

/* Nodes n1..nN over the fractal n0. Each is `link`, with %1$d for the number of the one before. */
static bool parse_chain(const char *link, int length)
{
    static char nodes[NT_MAX_WORLD_FILE_SIZE * 3 / 4];
    FILE *out = fmemopen(nodes, sizeof nodes, "w");
    fputs("'n0': {'type': 'value'}", out);
    for (int i = 1; i <= length; i++) {
        fprintf(out, i < length ? ", 'n%d': " : ", 'out': ", i);
        fprintf(out, link, i - 1);
    }
    fclose(out);
    return parse_nodes(nodes);
}

START_TEST(sizes_are_limited_and_sharing_is_not_exponential)
{
    ck_assert(parse_chain("{'max': ['n%1$d', 'n%1$d']}", NT_MAX_NODES - 1));
    ck_assert_int_eq(program()->step_count, NT_MAX_NODES);
    ck_assert(!parse_chain("{'max': ['n%1$d', 'n%1$d']}", NT_MAX_NODES));
    assert_contains(error.detail, "1 to 1024 named nodes");
    ck_assert(!parse_chain("{'max': ['n%1$d', 0]}", NT_MAX_NODES - 1));
    assert_contains(error.detail, "more than 1024 nodes");
    ck_assert_ptr_null(strstr(error.detail, "node \""));

    ck_assert(parse_chain("{'warp': 'n%1$d', " WARP "}", NT_MAX_SPACES));
    ck_assert(!parse_chain("{'warp': 'n%1$d', " WARP "}", NT_MAX_SPACES + 1));
    assert_contains(error.detail, "more than 32 warps");
}
END_TEST

START_TEST(the_revision_follows_the_content_alone)
{
    ck_assert(parse_nodes(NOISE "'out': {'subtract': ['n', 0.3]}"));
    nt_world first = world;
    ck_assert(parse("\xef\xbb\xbf{\r\n\t'nodes':{'out':{'subtract':['n',0.30]},\r\n"
                    "'n':{'type':'perlin'}},'output':'out','version':1}\r\n"));
    ck_assert_str_eq(world.revision, first.revision);

    static const char *const others[] = {
        NOISE "'out': {'subtract': ['n', 0.30000000000000004]}",
        NOISE "'out': {'subtract': [0.3, 'n']}",
        NOISE "'out': {'add': ['n', 0.3]}",
        "'m': {'type': 'perlin'}, 'out': {'subtract': ['m', 0.3]}",
    };
    for (size_t i = 0; i < NT_COUNT(others); i++) {
        ck_assert(parse_nodes(others[i]));
        ck_assert_str_ne(world.revision, first.revision);
    }
}
END_TEST

START_TEST(a_switch_changes_the_revision)
{
    ck_assert(parse_nodes("'out': {'type': 'simplex', 'max_octaves': 6, 'eroded': true}"));
    nt_world eroded = world;
    ck_assert(parse_nodes("'out': {'type': 'simplex', 'max_octaves': 6, 'eroded': false}"));
    ck_assert_str_ne(world.revision, eroded.revision);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, nodes_are_laid_out_in_order_and_once, 0, NT_COUNT(layouts));
    tcase_add_test(tests, a_fractal_takes_the_url_s_names_and_its_own);
    tcase_add_test(tests, every_node_has_bounds);
    tcase_add_test(tests, the_top_level_has_defaults);
    tcase_add_loop_test(tests, a_bad_node_is_refused_by_name_and_cause, 0, NT_COUNT(bad_nodes));
    tcase_add_loop_test(tests, a_bad_top_level_is_refused, 0, NT_COUNT(bad_tops));
    tcase_add_test(tests, the_version_is_checked_first);
    tcase_add_test(tests, sizes_are_limited_and_sharing_is_not_exponential);
    tcase_add_test(tests, the_revision_follows_the_content_alone);
    tcase_add_test(tests, a_switch_changes_the_revision);
}
