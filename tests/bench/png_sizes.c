/* The worst PNG size of each layer over the zooms, against libpng's defaults. */
#include "png/sizes.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_ZOOM = 22, COLUMN_WIDTH = 28 };

/* Up to two parameters, as name, value, name, value. */
typedef struct {
    const char *words[4];
} variant;

static const variant fields[] = {
    {{"type", "perlin"}},
    {{"frequency", "2", "octaves", "6"}},
    {{"smoothing", "step"}},
    {{"world", "earth"}},
};

static const variant layers[] = {
    {{"layer", "height"}},    {{"layer", "height", "depth", "8"}},
    {{"layer", "normal"}},    {{"layer", "normal", "depth", "16"}},
    {{"layer", "gradient"}},  {{"layer", "terrain-rgb"}},
    {{"layer", "terrarium"}}, {{"layer", "terrarium", "precision", "1"}},
    {{"layer", "hillshade"}}, {{"layer", "relief"}},
};

/* Adds the variant's parameters to `arguments`, and prints them. */
static void add_variant(const variant *choice, nt_argument *arguments, size_t *count)
{
    int width = 0;
    for (const char *const *word = choice->words; word < choice->words + 4 && *word; word += 2) {
        arguments[(*count)++] =
            (nt_argument){.name = nt_text_of(word[0]), .value = nt_text_of(word[1])};
        width += printf("%s=%s ", word[0], word[1]);
    }
    printf("%*s", COLUMN_WIDTH - width, "");
}

typedef struct {
    double ratio;
    int zoom;
} worst;

static void print_worst(worst found)
{
    if (found.ratio > 0) {
        printf("  %5.3f at z%-2d", found.ratio, found.zoom);
    } else {
        printf("  %-12s", "-");
    }
}

/* Prints one row, and returns how many of its tiles miss their target. */
static int compare_zooms(nt_renderer *renderer, nt_spec spec)
{
    worst noisy = {0}, flat = {0};
    int misses = 0;
    for (int zoom = 0; zoom <= MAX_ZOOM; zoom++) {
        /* Another place at each zoom, so that a world shows both land and sea. */
        spec.window.z = zoom;
        spec.window.x = (int64_t)ldexp(fmod(0.618 * zoom, 1), zoom);
        spec.window.y = (int64_t)ldexp(0.25 + fmod(0.207 * zoom, 0.5), zoom);
        size_comparison sizes = compare_sizes(renderer, &spec);
        worst *kind = sizes.noisy ? &noisy : &flat;
        bool counts = sizes.noisy || sizes.ours > sizes.libpng + 1000;
        if (counts && sizes.ours / sizes.libpng > kind->ratio) {
            *kind = (worst){sizes.ours / sizes.libpng, zoom};
        }
        misses += !is_small_enough(sizes);
    }
    print_worst(noisy);
    print_worst(flat);
    printf("  %d\n", misses);
    return misses;
}

int main(void)
{
    nt_error error;
    nt_catalog *catalog = nt_catalog_load(NULL, &error);
    nt_limits limits = nt_no_limits(catalog);
    nt_renderer *renderer = nt_renderer_create(nt_isa_best());
    printf(
        "Size over that of libpng's defaults: the worst of one 256 px tile at each zoom, 0 to %d.\n"
        "A tile is noisy if libpng leaves a quarter of its raw size or more; the target is 1.03.\n"
        "Any other is flat; the target is 1.25, and those within 1 kB are not counted.\n\n"
        "%*s  %-12s  %-12s  misses\n",
        MAX_ZOOM, 2 * COLUMN_WIDTH, "", "noisy", "flat");
    int misses = 0;
    for (size_t i = 0; i < NT_COUNT(fields) * NT_COUNT(layers); i++) {
        nt_argument arguments[4];
        size_t count = 0;
        add_variant(&fields[i / NT_COUNT(layers)], arguments, &count);
        add_variant(&layers[i % NT_COUNT(layers)], arguments, &count);
        nt_spec spec;
        if (!catalog || !nt_spec_parse(&spec, arguments, count, &limits, &error)) {
            nt_log("%s", error.detail);
            return EXIT_FAILURE;
        }
        misses += compare_zooms(renderer, spec);
    }
    printf("\n%d of %zu tiles miss their target.\n", misses,
           NT_COUNT(fields) * NT_COUNT(layers) * (MAX_ZOOM + 1));
    nt_renderer_destroy(renderer);
    nt_catalog_release(catalog);
    return EXIT_SUCCESS;
}
