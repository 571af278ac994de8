/* A world's nodes by their formulas, straight from its JSON. */
#include "graphs.h"

#include "graph/fractal_options.h"
#include "support/support.h"

#include <math.h>
#include <string.h>
#include <xxhash.h>

/* A position, and the values found there so far. */
typedef struct {
    const cJSON *nodes;
    const nt_field *field;
    double resolution;
    wide position[3];
    const cJSON *known[32];
    double values[32];
    int known_count;
} site;

static const cJSON *member(const cJSON *node, const char *key)
{
    return cJSON_GetObjectItem(node, key);
}

static double number(const cJSON *node, const char *key, double fallback)
{
    return member(node, key) != NULL ? member(node, key)->valuedouble : fallback;
}

static double item(const cJSON *list, int index)
{
    return cJSON_GetArrayItem(list, index)->valuedouble;
}

static double clamp(double t)
{
    return fmin(fmax(t, 0), 1);
}

#define X(i) item(cJSON_GetArrayItem(points, i), 0)
#define Y(i) item(cJSON_GetArrayItem(points, i), 1)

static double tangent(const cJSON *points, int i)
{
    if (i == 0 || i + 1 == cJSON_GetArraySize(points)) {
        return 0;
    }
    const double left = X(i) - X(i - 1);
    const double right = X(i + 1) - X(i);
    const double before = (Y(i) - Y(i - 1)) / left;
    const double after = (Y(i + 1) - Y(i)) / right;
    const double weight = (left + 2 * right) / (3 * (left + right));
    return before * after > 0 ? 1 / (weight / before + (1 - weight) / after) : 0;
}

static double through(const cJSON *points, double x)
{
    int i = 0;
    while (i + 2 < cJSON_GetArraySize(points) && x >= X(i + 1)) {
        i++;
    }
    const double width = X(i + 1) - X(i);
    const double t = clamp((x - X(i)) / width);
    return Y(i) + (Y(i + 1) - Y(i)) * reference_smoothstep(t) +
           width * t * (1 - t) * ((1 - t) * tangent(points, i) - t * tangent(points, i + 1));
}

static double terrace(double x, double step, double sharpness)
{
    const double tread = floor(x / step);
    const double t = x / step - tread;
    const double riser = reference_smoothstep(0.5 + (t - 0.5) / (1 - 0.9 * sharpness));
    return step * (tread + t + sharpness * (riser - t));
}

static reference_source source_of(const cJSON *node, nt_field *own)
{
    return (reference_source){own, XXH3_64bits(node->string, strlen(node->string))};
}

static double fractal(const site *at, const cJSON *node)
{
    static const nt_object_form form = {NT_OPTIONS(nt_fractal_options)};
    nt_fractal_settings read = {0};
    nt_error error;
    ck_assert_msg(nt_read_object(node, &form, &read, &error), "%s", error.detail);
    nt_field own = *at->field;
    own.fractal = read.fractal;
    const reference_source source = source_of(node, &own);
    const double h = reference_fractal(&source, at->resolution, at->position);
    return read.range[0] + h * (read.range[1] - read.range[0]);
}

static site warped(site at, const cJSON *node)
{
    const nt_warp warp = {number(node, "distance", 0), number(node, "frequency", 0),
                          (int64_t)number(node, "octaves", 1)};
    nt_field own = *at.field;
    own.fractal.repeat = member(node, "repeat") != NULL ? NT_REPEAT_XY : NT_REPEAT_NONE;
    const reference_source source = source_of(node, &own);
    reference_warp(&source, &warp, at.position);
    at.known_count = 0;
    return at;
}

static double value_of(site *at, const cJSON *input);

static double combine(const cJSON *node, double a, double b)
{
    return member(node, "add")        ? a + b
           : member(node, "subtract") ? a - b
           : member(node, "multiply") ? a * b
           : member(node, "min")      ? fmin(a, b)
                                      : fmax(a, b);
}

/* Tests write the key that names the kind first. */
static double compute(site *at, const cJSON *node)
{
    const cJSON *inputs = node->child;
    if (member(node, "type")) {
        return fractal(at, node);
    }
    if (member(node, "warp")) {
        site moved = warped(*at, node);
        return value_of(&moved, inputs);
    }
    double a = value_of(at, cJSON_IsArray(inputs) ? inputs->child : inputs);
    if (member(node, "smoothstep")) {
        const double from = number(node, "from", 0);
        return reference_smoothstep((a - from) / (number(node, "to", 0) - from));
    }
    if (member(node, "curve")) {
        return through(member(node, "points"), a);
    }
    if (member(node, "terrace")) {
        return terrace(a, number(node, "step", 0), number(node, "sharpness", 0.5));
    }
    if (member(node, "blend")) {
        return a +
               clamp(value_of(at, member(node, "by"))) * (value_of(at, inputs->child->next) - a);
    }
    for (const cJSON *input = inputs->child->next; input != NULL; input = input->next) {
        a = combine(node, a, value_of(at, input));
    }
    return a;
}

static double value_of(site *at, const cJSON *input)
{
    if (cJSON_IsNumber(input)) {
        return input->valuedouble;
    }
    const cJSON *node = member(at->nodes, input->valuestring);
    for (int i = 0; i < at->known_count; i++) {
        if (at->known[i] == node) {
            return at->values[i];
        }
    }
    const double value = compute(at, node);
    at->known[at->known_count] = node;
    return at->values[at->known_count++] = value;
}

double reference_world(const cJSON *world, const nt_field *field, double resolution, wide u, wide v)
{
    site at = {member(world, "nodes"), field, resolution};
    reference_place(field->surface, u, v, at.position);
    const cJSON *elevation = member(world, "elevation");
    return clamp((value_of(&at, member(world, "output")) - item(elevation, 0)) /
                 (item(elevation, 1) - item(elevation, 0)));
}
