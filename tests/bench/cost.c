/* Compares the estimated time of requests with the time that they take, on each instruction set.
 * Usage: cost [SEED]. It lists on standard error each request that is more than 3x off. */
#include "render/cost.h"
#include "describe/describe.h"
#include "random_requests.h"
#include "support/query.h"
#include "support/support.h"
#include "world/graphs.h"

#include <malloc.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* Estimates are scaled by this tile's time over its estimate, which takes out the machine's speed.
 */
#define YARDSTICK "type=simplex&surface=sphere&z=3&y=2&frequency=16&octaves=6&size=128&format=raw"

#define COSTLY_NOISE                                                                         \
    "type=cellular&surface=sphere&warp=4&time=0.3&layer=normal&frequency=300&lacunarity=1.5" \
    "&gain=1&octaves=32&size=513"

#define AIM 3.0

enum { DEFAULT_SEED = 1, MOST_REQUESTS = 200, RANDOM_WORLDS = 60, MOST_ROUNDS = 5 };

/* A request that has had this long is not run again. */
#define ENOUGH_NANOSECONDS 5e6

typedef struct {
    const char *name;
    int count;
    void (*write)(FILE *query, uint64_t *state, int index);
    const nt_document *document; /* or NULL, for a tile */
} request_group;

typedef struct {
    char query[512];
    nt_document_request parsed;
    double estimate, encoding_estimate; /* the second is part of the first */
} request;

static nt_limits limits;
static nt_error error;

static void require(bool succeeded)
{
    if (!succeeded) {
        nt_log("%s", error.detail);
        exit(EXIT_FAILURE);
    }
}

/* ---- The requests ---- */

static void noise(FILE *query, uint64_t *state, int index)
{
    (void)index;
    write_random_noise(query, state);
    write_random_tile(query, state);
    write_random_layer(query, state);
}

static void raw_noise(FILE *query, uint64_t *state, int index)
{
    noise(query, state, index);
    fputs("&format=raw", query);
}

static void raw_tile_of(FILE *query, uint64_t *state, const char *world)
{
    fprintf(query, "world=%s&format=raw", world);
    write_random_tile(query, state);
    write_random_layer(query, state);
}

static void random_world(FILE *query, uint64_t *state, int index)
{
    char name[NT_WORLD_NAME_SIZE];
    snprintf(name, sizeof name, "random%d", index % RANDOM_WORLDS);
    raw_tile_of(query, state, name);
}

static void built_in_world(FILE *query, uint64_t *state, int index)
{
    /* Those that drain have their sheets costed apart, by what the store lacks. */
    static const char *const names[] = {"canyons", "earth", "islands", "moon"};
    raw_tile_of(query, state, names[(size_t)index % NT_COUNT(names)]);
}

static void point(FILE *query, uint64_t *state, int index)
{
    (index % 2 ? noise : random_world)(query, state, index / 2);
    fprintf(query, "&at=%f,0.3", random_number(state, 0, 1));
}

// NOLINTNEXTLINE(readability-non-const-parameter): every group's writer has this type
static void costly(FILE *query, uint64_t *state, int index)
{
    (void)state;
    fputs(index == 0 ? COSTLY_NOISE : "world=costly&size=88&time=0.3&layer=normal", query);
}

static const request_group groups[] = {
    {"plain noise, raw", MOST_REQUESTS, raw_noise},
    {"random worlds, raw", 2 * RANDOM_WORLDS, random_world},
    {"`/meta`", 60, noise, &nt_meta_document},
    {"`/point`", 60, point, &nt_point_document},
    {"cellular noise at its dearest, and 64 such nodes", 2, costly},
    {"built-in worlds without rivers, raw", 60, built_in_world},
    {"plain noise, PNG", 100, noise},
};

static void save_world(const char *path, const char *nodes, bool on_sphere)
{
    char *text = text_of_nodes(nodes);
    FILE *file = fopen(path, "w");
    require(file != NULL || nt_fail(&error, NT_FAULT_SYSTEM, "cannot write %s", path));
    fprintf(file, "{\"surface\": \"%s\", %s", on_sphere ? "sphere" : "plane", text + 1);
    fclose(file);
    free(text);
}

/* The built-in worlds, the random ones, and the costly one. */
static nt_catalog *load_worlds(uint64_t *state)
{
    char folder[] = "/tmp/noisetile-cost-XXXXXX";
    char paths[RANDOM_WORLDS + 1][sizeof folder + NT_WORLD_NAME_SIZE];
    require(mkdtemp(folder) != NULL || nt_fail(&error, NT_FAULT_SYSTEM, "cannot make %s", folder));
    for (int i = 0; i <= RANDOM_WORLDS; i++) {
        char text[16384];
        FILE *nodes = fmemopen(text, sizeof text, "w");
        if (i < RANDOM_WORLDS) {
            snprintf(paths[i], sizeof paths[i], "%s/random%d.json", folder, i);
            write_random_nodes(nodes, state);
        } else {
            snprintf(paths[i], sizeof paths[i], "%s/costly.json", folder);
            write_costly_nodes(nodes);
        }
        fclose(nodes);
        save_world(paths[i], text, i % 2 == 0);
    }
    nt_catalog *catalog = nt_catalog_load(folder, &error);
    for (int i = 0; i <= RANDOM_WORLDS; i++) {
        unlink(paths[i]);
    }
    rmdir(folder);
    require(catalog != NULL);
    return catalog;
}

static bool parse(request *made, const nt_document *document)
{
    const argument_list list = split_query(made->query);
    nt_document_request *parsed = &made->parsed;
    if (!nt_document_parse(parsed, document ? document : &nt_meta_document, list.items, list.count,
                           &limits, "", &error)) {
        return false;
    }
    parsed->document = document;
    made->encoding_estimate = document ? 0 : nt_encoding_time(&parsed->spec);
    made->estimate =
        document ? parsed->time : nt_painting_time(&parsed->spec) + made->encoding_estimate;
    return true;
}

/* Draws again when a request is past the limits of precision. */
static void draw(request *made, const request_group *group, uint64_t *state, int index)
{
    int tries = 0;
    do {
        require(tries++ < 100);
        FILE *query = fmemopen(made->query, sizeof made->query, "w");
        group->write(query, state, index);
        fclose(query);
    } while (!parse(made, group->document));
}

/* ---- Timing ---- */

static double cpu_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static double least_time(const request *timed, nt_renderer *renderer)
{
    const nt_document_request *parsed = &timed->parsed;
    double least = INFINITY;
    for (int round = 0; round < MOST_ROUNDS && (round == 0 || round * least < ENOUGH_NANOSECONDS);
         round++) {
        nt_bytes reply;
        const double start = cpu_nanoseconds();
        require(parsed->document ? nt_describe(parsed, renderer, NULL, &reply, &error)
                                 : nt_render_tile(renderer, &parsed->spec, NULL, &reply, &error));
        least = fmin(least, cpu_nanoseconds() - start);
        free(reply.data);
    }
    return least;
}

/* Of this machine on one instruction set, against the reference core. */
static double slowness_of(nt_renderer *renderer)
{
    request yardstick = {YARDSTICK};
    require(parse(&yardstick, NULL));
    return least_time(&yardstick, renderer) / yardstick.estimate;
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* One cell of the table. Encoding gains little from wide vectors, so it has a scale of its own. */
static void compare(const request *requests, int count, nt_isa isa, nt_renderer *renderer,
                    double encoding_slowness)
{
    double ratios[MOST_REQUESTS];
    int within = 0;
    for (int i = 0; i < count; i++) {
        const request *timed = &requests[i];
        const double slowness = slowness_of(renderer); /* each time, since it drifts */
        const double taken = least_time(timed, renderer);
        ratios[i] = (slowness * (timed->estimate - timed->encoding_estimate) +
                     encoding_slowness * timed->encoding_estimate) /
                    taken;
        if (ratios[i] >= 1 / AIM && ratios[i] <= AIM) {
            within++;
        } else {
            fprintf(stderr, "%s: %.2fx of %.3f ms: %s\n", nt_isa_name(isa), ratios[i], taken / 1e6,
                    timed->query);
        }
    }
    qsort(ratios, (size_t)count, sizeof *ratios, ascending);
    printf(" %.2f, %.2f, %.1f (%d) |", ratios[0], ratios[count / 2], ratios[count - 1],
           count - within);
}

int main(int argc, char **argv)
{
    mallopt(M_TRIM_THRESHOLD, 64 << 20); /* as in a server, freed pages are reused */
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    uint64_t state = argc > 1 ? strtoull(argv[1], NULL, 10) : DEFAULT_SEED;
    nt_catalog *catalog = load_worlds(&state);
    limits = nt_no_limits(catalog);

    const int best = nt_isa_best();
    nt_renderer *renderers[NT_ISA_COUNT] = {0};
    printf(
        "\n| estimate over time taken: least, median, most (and how many are 3x off) | requests |");
    for (int isa = best; isa >= NT_ISA_BASELINE; isa--) {
        renderers[isa] = nt_renderer_create(isa);
        printf(" %s |", nt_isa_name(isa));
    }
    printf("\n|---|---:|");
    for (int isa = best; isa >= NT_ISA_BASELINE; isa--) {
        printf("---:|");
    }
    /* The reference core has 8 lanes, and the baseline takes it twice as long. */
    const double encoding_slowness = slowness_of(renderers[NT_ISA_BASELINE]) / 2;

    static request requests[MOST_REQUESTS];
    for (const request_group *group = groups; group < groups + NT_COUNT(groups); group++) {
        printf("\n| %s | %d |", group->name, group->count);
        for (int i = 0; i < group->count; i++) {
            draw(&requests[i], group, &state, i);
        }
        for (int isa = best; isa >= NT_ISA_BASELINE; isa--) {
            compare(requests, group->count, isa, renderers[isa], encoding_slowness);
        }
    }
    printf("\n");
    for (int isa = best; isa >= NT_ISA_BASELINE; isa--) {
        nt_renderer_destroy(renderers[isa]);
    }
    nt_catalog_release(catalog);
    return EXIT_SUCCESS;
}
