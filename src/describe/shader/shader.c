/* /shader: plain noise on the plane, as source text. noise.glsl is in what GLSL ES 3.00 and Godot's
 * language have in common, and this writes the constants that it needs. */
#include "base/c_locale.h"
#include "base/file.h"
#include "describe/parts.h"
#include "graph/fractal_options.h"
#include "noise/octaves.h"
#include "request/spec_steps.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

NT_EMBED(nt_noise_glsl, "src/describe/shader/noise.glsl");
NT_EMBED(nt_spatial_gdshader, "src/describe/shader/spatial.gdshader");

#define TABLES_MARK "@TABLES\n"

/* `auto` ends where a float's 24 bits place a point of the map to within 1/16 of a cell. */
#define FINEST_DETAIL 0x1p21
enum { MOST_OCTAVES = 64 };

static bool prepare_shader(nt_document_request *request, const nt_argument *arguments, size_t count,
                           nt_error *error)
{
    nt_spec *spec = &request->spec;
    nt_point_options options = {0};
    if (!nt_spec_read_for_places(spec, NT_GROUP_SHADER, &options, arguments, count,
                                 &request->limits, error)) {
        return false;
    }
    if (spec->world != NULL || spec->field.surface != NT_PLANE) {
        const char *culprit = spec->world != NULL ? "world" : "surface";
        return nt_refuse(error, culprit, "a shader is plain noise on the plane; leave out %s",
                         culprit);
    }
    request->language = options.language;
    return nt_spec_resolve_for_places(spec, error);
}

/* ---- Text ---- */

static void print(nt_buffer *text, const char *format, ...) NT_PRINTF(2);

static void print(nt_buffer *text, const char *format, ...)
{
    char line[NT_QUERY_SIZE + 256];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);
    nt_append(text, line, strlen(line));
}

/* Godot 3 has no unsigned literals, so each becomes a cast of the int with the same bits. */
static void cast_literals(nt_buffer *to, const char *from)
{
    while (*from != '\0') {
        const size_t length = strspn(from, "0123456789abcdefx");
        const bool is_literal = isdigit((unsigned char)*from) && from[length] == 'u';
        if (is_literal) {
            print(to, "uint(%d)", (int32_t)strtoul(from, NULL, 0));
        } else {
            nt_append(to, from, 1);
        }
        from += is_literal ? length + 1 : 1;
    }
}

/* ---- Constants ---- */

static void print_choice(nt_buffer *text, const char *name, int value)
{
    char capitals[32] = "";
    for (size_t i = 0; name[i] != '\0'; i++) {
        capitals[i] = (char)toupper((unsigned char)name[i]);
    }
    print(text, "const int NT_%s = %d;", capitals, value);
}

/* The value that a parameter has, and on the next line each that it may have. */
static void print_choices(nt_buffer *text, const char *parameter, int chosen)
{
    const nt_choice *choices = nt_parameter_named(parameter)->choices;
    print_choice(text, parameter, chosen);
    for (int value = 0; nt_choice_word(choices, value) != NULL; value++) {
        print(text, value == 0 ? "\n    " : " ");
        print_choice(text, nt_choice_word(choices, value), value);
    }
    print(text, "\n");
}

static void print_switch(nt_buffer *text, const char *name, bool is_on)
{
    print(text, "const bool NT_%s = %s;\n", name, is_on ? "true" : "false");
}

/* Nine digits say any float, and # keeps the point that makes it one. */
#define FLOAT "%#.9g"

static void print_constants(nt_buffer *text, const nt_field *field, int octaves)
{
    const nt_fractal *fractal = &field->fractal;
    const double value_share = fractal->type == NT_VALUE ? 1 : nt_value_share(fractal);
    const double extreme = nt_noise_types[fractal->type].extreme[0][fractal->smoothing];
    print_choices(text, "type", fractal->type);
    print_choices(text, "smoothing", fractal->smoothing);
    print_choices(text, "fractal", fractal->shape);
    print_choices(text, "cell", fractal->cell);
    print(text, "const int NT_OCTAVES = %d;\n", octaves);
    print_switch(text, "FADES", fractal->octaves == NT_OCTAVES_AUTO);
    print_switch(text, "VARIED", fractal->gradients == NT_GRADIENTS_VARIED);
    print_switch(text, "WARPS", fractal->warp > 0);
    print_switch(text, "REPEATS_X", fractal->repeat != NT_REPEAT_NONE);
    print_switch(text, "REPEATS_Y", fractal->repeat == NT_REPEAT_XY);
    print(text, "const float NT_LOOP = " FLOAT ";\n", (double)field->loop);
    print(text, "const float NT_OWN_SHARE = " FLOAT "; // over the most that an octave can be\n",
          (1 - value_share) / extreme);
    print(text, "const float NT_VALUE_SHARE = " FLOAT ";\n", value_share);
    print(text, "const float NT_MEAN = " FLOAT ";\n", nt_octave_mean(fractal, 2));
}

/* ---- Octaves ---- */

/* The warp comes first. Returns how many follow it, which is at least 1. */
static int list_octaves(const nt_fractal *fractal, nt_octave list[1 + MOST_OCTAVES])
{
    const nt_warp warp = nt_warp_of_fractal(fractal);
    list[0] = (nt_octave){NT_FIRST_WARP_INDEX, warp.frequency, .amplitude = warp.distance};
    int count = 0;
    nt_octave octave = nt_first_octave(fractal);
    do {
        list[++count] = octave;
        octave = nt_next_octave(fractal, octave);
    } while (count < MOST_OCTAVES && nt_octave_fade(fractal, octave, FINEST_DETAIL) > 0);
    return count;
}

static void print_tables(nt_buffer *text, const nt_field *field, const nt_octave *list, int rows)
{
    static const char *const types[] = {"vec4", "uvec3", "uvec2"};
    static const char *const names[] = {"lattices", "keys", "streams"};
    const nt_source source = {.seed = field->seed};
    for (size_t table = 0; table < NT_COUNT(names); table++) {
        print(text, "    const %s %s[%d] = %s[%d](", types[table], names[table], rows, types[table],
              rows);
        for (int k = 0; k < rows; k++) {
            const nt_octave_seeds own = nt_seeds_of_octave(&source, list[k].index);
            print(text, "\n        %s(", types[table]);
            if (table == 0) {
                print(text, FLOAT ", " FLOAT ", " FLOAT ", " FLOAT, list[k].frequency,
                      list[k].amplitude, own.shifts[0], own.shifts[1]);
            } else if (table == 1) { /* times an odd multiplier, the bias is still itself */
                print(text, "0x%08xu, 0x%08xu, 0x%08xu", own.axis_keys[0] + NT_CELL_BIAS,
                      own.axis_keys[1] + NT_CELL_BIAS, own.key);
            } else {
                print(text, "0x%08xu, 0x%08xu", (uint32_t)own.keyframes,
                      (uint32_t)(own.keyframes >> 32));
            }
            print(text, k + 1 < rows ? ")," : "));\n");
        }
    }
}

/* ---- The whole ---- */

static void print_noise(nt_buffer *text, const nt_field *field)
{
    nt_octave list[1 + MOST_OCTAVES];
    const int octaves = list_octaves(&field->fractal, list);
    const char *mark = strstr(nt_noise_glsl, TABLES_MARK);
    const char *rest = mark + strlen(TABLES_MARK);
    print_constants(text, field, octaves);
    nt_append(text, nt_noise_glsl, (size_t)(mark - nt_noise_glsl));
    print_tables(text, field, list, 1 + octaves);
    nt_append(text, rest, strlen(rest));
}

static bool write_shader(const nt_description *job, nt_bytes *file, nt_error *error)
{
    NT_USE_C_LOCALE();
    const bool is_godot = job->request->language == NT_GODOT;
    nt_spec tiles = nt_parameters()->defaults;
    tiles.field = job->request->spec.field;
    tiles.field.time = 0;
    tiles.depth = nt_spec_layer(&tiles)->depths[0];
    char query[NT_QUERY_SIZE];
    nt_spec_pyramid_query(&tiles, query);

    nt_buffer text = {0};
    print(&text, "// The noise of noisetile's /tile?%s\n%s\n", query,
          is_godot ? "shader_type spatial;\n" : "precision highp float;\nprecision highp int;\n");
    print_noise(&text, &tiles.field);
    nt_append(&text, nt_spatial_gdshader, is_godot ? strlen(nt_spatial_gdshader) : 0);
    nt_append(&text, "", is_godot ? 1 : 0); /* cast_literals reads up to a NUL */
    if (is_godot && !text.failed) {
        char *plain = (char *)text.data;
        text = (nt_buffer){0};
        cast_literals(&text, plain);
        free(plain);
    }
    return nt_buffer_finish_text(&text, file, error);
}

const nt_document nt_shader_document = {
    .media_type = "text/plain; charset=utf-8",
    .prepare = prepare_shader,
    .write = write_shader,
};
