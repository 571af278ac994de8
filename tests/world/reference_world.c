/* A world's nodes by their formulas, straight from its JSON. */
#include "graphs.h"

#include "graph/fractal_options.h"
#include "pictures.h"
#include "support/support.h"

#include <math.h>
#include <string.h>
#include <xxhash.h>

/* A position, and the values found there so far. */
typedef struct {
    const cJSON *nodes;
    const nt_field *field;
    double resolution;
    double width;
    wide position[3];
    wide basis[3][3], basis_places[3][3];
    reference_sphere sphere;
    const cJSON *known[32];
    double values[32];
    int known_count;
} sample_point;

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

static reference_source source_of(const sample_point *at, const cJSON *node, nt_field *own)
{
    own->seed = (int64_t)number(node, "seed", (double)own->seed);
    return (reference_source){own, XXH3_64bits(node->string, strlen(node->string)), &at->sphere};
}

static double frequency_of(const sample_point *at, const cJSON *node, double fallback)
{
    return member(node, "wavelength") ? at->width / number(node, "wavelength", 0)
                                      : number(node, "frequency", fallback);
}

static double fractal(const sample_point *at, const cJSON *node)
{
    static const nt_object_form form = {NT_OPTIONS(nt_fractal_options)};
    nt_fractal_settings read = {0};
    nt_error error;
    ck_assert_msg(nt_read_object(node, &form, &read, &error), "%s", error.detail);
    nt_field own = *at->field;
    own.fractal = read.fractal;
    own.fractal.frequency = frequency_of(at, node, read.fractal.frequency);
    const reference_source source = source_of(at, node, &own);
    const double h = reference_fractal(&source, at->resolution, at->position);
    return read.range[0] + h * (read.range[1] - read.range[0]);
}

static sample_point warped(sample_point at, const cJSON *node)
{
    const nt_warp warp = {number(node, "distance", number(node, "metres", 0) / at.width),
                          frequency_of(&at, node, 0), (int64_t)number(node, "octaves", 1)};
    nt_field own = *at.field;
    own.fractal.repeat = member(node, "repeat") != NULL ? NT_REPEAT_XY : NT_REPEAT_NONE;
    const reference_source source = source_of(&at, node, &own);
    reference_warp(&source, &warp, at.position);
    at.known_count = 0;
    return at;
}

#define DEGREE (M_PI / 180)

/* Tests write their worlds for the plane, so on the sphere a place keeps its spot on the map. */
static void frame_at(const sample_point *at, double x, double y, double frame[3][3])
{
    const double lon = (x / at->width - 0.5) * 2 * M_PI;
    const double lat = atan(sinh(M_PI * (1 - 2 * y / at->width)));
    const double axes[3][3] = {{-sin(lon), cos(lon), 0},
                               {sin(lat) * cos(lon), sin(lat) * sin(lon), -cos(lat)},
                               {cos(lat) * cos(lon), cos(lat) * sin(lon), sin(lat)}};
    memcpy(frame, axes, sizeof axes);
}

typedef struct {
    double about[2], to[2], scale[2], turn;
} motion;

/* Turns a vector in the axes east, south and up anticlockwise, and shrinks it. */
static void undo(const motion *by, double up_scale, wide v[3])
{
    const wide east = cos(by->turn) * v[0] + sin(by->turn) * v[1];
    v[1] = (cos(by->turn) * v[1] - sin(by->turn) * v[0]) / by->scale[1];
    v[0] = east / by->scale[0];
    v[2] /= up_scale;
}

static void undo_on_sphere(const sample_point *at, const motion *by, double up_scale, wide v[3])
{
    double from[3][3], to[3][3];
    frame_at(at, by->about[0], by->about[1], from);
    frame_at(at, by->to[0], by->to[1], to);
    wide local[3];
    for (int i = 0; i < 3; i++) {
        local[i] = to[i][0] * v[0] + to[i][1] * v[1] + to[i][2] * v[2];
    }
    undo(by, up_scale, local);
    for (int i = 0; i < 3; i++) {
        v[i] = from[0][i] * local[0] + from[1][i] * local[1] + from[2][i] * local[2];
    }
}

/* Three positions of a basis, and their places, fix the linear map from positions to places. */
static sample_point transformed(sample_point at, const cJSON *node)
{
    motion by = {.turn = number(node, "rotate", 0) * DEGREE};
    for (int i = 0; i < 2; i++) {
        const cJSON *scale = member(node, "scale");
        by.about[i] = member(node, "about") ? item(member(node, "about"), i) : 0;
        by.to[i] = by.about[i] + (member(node, "offset") ? item(member(node, "offset"), i) : 0);
        by.scale[i] = cJSON_IsArray(scale) ? item(scale, i) : number(node, "scale", 1);
    }
    at.resolution *= fmin(by.scale[0], by.scale[1]);
    at.sphere.scale /= fmin(by.scale[0], by.scale[1]);
    at.known_count = 0;
    if (at.field->surface == NT_PLANE) {
        wide v[] = {at.position[0] - by.to[0] / at.width, at.position[1] - by.to[1] / at.width, 0};
        undo(&by, 1, v);
        at.position[0] = v[0] + by.about[0] / at.width;
        at.position[1] = v[1] + by.about[1] / at.width;
        return at;
    }
    undo_on_sphere(&at, &by, by.scale[0], at.position);
    for (int i = 0; i < 3; i++) {
        undo_on_sphere(&at, &by, by.scale[0], at.basis[i]);
        undo_on_sphere(&at, &by, 1, at.basis_places[i]);
    }
    return at;
}

static void cross(const double a[3], const double b[3], double out[3])
{
    out[0] = a[1] * b[2] - a[2] * b[1];
    out[1] = a[2] * b[0] - a[0] * b[2];
    out[2] = a[0] * b[1] - a[1] * b[0];
}

/* The position is a mix of the basis, by Cramer's rule; its place is the same mix of theirs. */
static void direction_of(const sample_point *at, double direction[3])
{
    double basis[3][3], position[3];
    for (int i = 0; i < 9; i++) {
        basis[i / 3][i % 3] = (double)at->basis[i / 3][i % 3];
        position[i % 3] = (double)at->position[i % 3];
        direction[i % 3] = 0;
    }
    for (int i = 0; i < 3; i++) {
        double across[3];
        cross(basis[(i + 1) % 3], basis[(i + 2) % 3], across);
        for (int k = 0; k < 3; k++) {
            direction[k] += reference_dot(position, across) / reference_dot(basis[i], across) *
                            (double)at->basis_places[i][k];
        }
    }
}

static double coordinate(const sample_point *at, const char *which)
{
    double u = (double)at->position[0];
    double v = (double)at->position[1];
    double lat = atan(sinh(M_PI * (1 - 2 * v)));
    if (at->field->surface == NT_SPHERE) {
        double d[3];
        direction_of(at, d);
        lat = atan2(d[2], hypot(d[0], d[1]));
        u = 0.5 + atan2(d[1], d[0]) / (2 * M_PI);
        v = 0.5 - asinh(tan(lat)) / (2 * M_PI);
    }
    return *which == 'x'               ? u * at->width
           : *which == 'y'             ? v * at->width
           : strcmp(which, "lon") == 0 ? 360 * u - 180
                                       : lat / DEGREE;
}

/* To the point a share t of the way from a to b. */
static double distance_along(const sample_point *at, const cJSON *a, const cJSON *b, double t)
{
    if (at->field->surface == NT_PLANE) {
        return hypot(
            item(a, 0) + t * (item(b, 0) - item(a, 0)) - at->width * (double)at->position[0],
            item(a, 1) + t * (item(b, 1) - item(a, 1)) - at->width * (double)at->position[1]);
    }
    double from[3][3], to[3][3], here[3], there[3], across[3];
    frame_at(at, item(a, 0), item(a, 1), from);
    frame_at(at, item(b, 0), item(b, 1), to);
    direction_of(at, here);
    for (int i = 0; i < 3; i++) {
        there[i] = from[2][i] + t * (to[2][i] - from[2][i]);
    }
    cross(here, there, across);
    return at->width / (2 * M_PI) *
           atan2(sqrt(reference_dot(across, across)), reference_dot(here, there));
}

/* By a search along each segment, which shares nothing with the node's own geometry. */
static double distance_to(const sample_point *at, const cJSON *places)
{
    double least = INFINITY;
    for (const cJSON *a = places->child; a != NULL; a = a->next) {
        const cJSON *b = a->next != NULL ? a->next : a;
        double low = 0, high = 1;
        for (int i = 0; i < 60; i++) {
            const double third = (high - low) / 3;
            const bool nearer_low =
                distance_along(at, a, b, low + third) < distance_along(at, a, b, high - third);
            *(nearer_low ? &high : &low) += nearer_low ? -third : third;
        }
        least = fmin(least, fmin(distance_along(at, a, b, low), distance_along(at, a, b, 0)));
    }
    return least;
}

/* For views near enough to take the picture at its full size. */
static double image(const sample_point *at, const cJSON *node)
{
    const cJSON *edges = member(node, "bounds");
    const cJSON *range = member(node, "range");
    double fractions[2];
    for (int i = 0; i < 2; i++) {
        const double from = edges != NULL ? item(edges, i) : 0;
        const double to = edges != NULL ? item(edges, 2 + i) : at->width;
        fractions[i] = (coordinate(at, i == 0 ? "x" : "y") - from) / (to - from);
    }
    return item(range, 0) +
           (item(range, 1) - item(range, 0)) * reference_sketch(fractions[0], fractions[1], false);
}

static double value_of(sample_point *at, const cJSON *input);

static double combine(const cJSON *node, double a, double b)
{
    const double k = number(node, "smooth", 0);
    const double bridge = fabs(a - b) < k ? pow(k - fabs(a - b), 2) / (4 * k) : 0;
    return member(node, "add")        ? a + b
           : member(node, "subtract") ? a - b
           : member(node, "multiply") ? a * b
           : member(node, "divide")   ? a / b
           : member(node, "power")    ? pow(b == floor(b) ? a : fmax(a, 0), b)
           : member(node, "min")      ? fmin(a, b) - bridge
                                      : fmax(a, b) + bridge;
}

/* Tests write the key that names the kind first. */
static double compute(sample_point *at, const cJSON *node)
{
    const cJSON *inputs = node->child;
    if (member(node, "type")) {
        return fractal(at, node);
    }
    if (member(node, "warp") || member(node, "transform")) {
        sample_point moved = member(node, "warp") ? warped(*at, node) : transformed(*at, node);
        return value_of(&moved, inputs);
    }
    if (member(node, "image")) {
        return image(at, node);
    }
    if (member(node, "coordinate") || member(node, "distance_to")) {
        return cJSON_IsString(inputs) ? coordinate(at, inputs->valuestring)
                                      : distance_to(at, inputs);
    }
    double a = value_of(at, cJSON_IsArray(inputs) ? inputs->child : inputs);
    if (member(node, "abs") || member(node, "sine")) {
        return member(node, "abs") ? fabs(a) : sin(a);
    }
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

static double value_of(sample_point *at, const cJSON *input)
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
    sample_point at = {member(world, "nodes"), field, resolution, number(world, "width", 0),
                       .sphere.scale = 1};
    for (int i = 0; i < 3; i++) {
        at.basis[i][i] = at.basis_places[i][i] = 1;
    }
    reference_place(field->surface, u, v, at.position);
    const cJSON *elevation = member(world, "elevation");
    return clamp((value_of(&at, member(world, "output")) - item(elevation, 0)) /
                 (item(elevation, 1) - item(elevation, 0)));
}
