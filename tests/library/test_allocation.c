/* Each allocation fails in its turn, in the library or in those that it uses. The call must say so,
 * or else give the right answer; and AddressSanitizer finds what it leaks. */
#include "base/common.h"
#include "support/support.h"

#include <dlfcn.h>
#include <errno.h>
#include <noisetile.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

static long countdown; /* the allocation that takes it to 0 fails */

/* These stand before the allocator in use, which may call them before a sanitizer is ready. */
#define FAILING(name, parameters, ...)                                          \
    __attribute__((no_sanitize("address"))) void *name parameters               \
    {                                                                           \
        static __typeof__(name) *real;                                          \
        real = real != NULL ? real : (__typeof__(real))dlsym(RTLD_NEXT, #name); \
        if (countdown > 0 && --countdown == 0) {                                \
            errno = ENOMEM;                                                     \
            return NULL;                                                        \
        }                                                                       \
        return real(__VA_ARGS__);                                               \
    }

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
FAILING(malloc, (size_t size), size)
FAILING(calloc, (size_t count, size_t size), count, size)
FAILING(realloc, (void *block, size_t size), block, size)
FAILING(aligned_alloc, (size_t alignment, size_t size), alignment, size)
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

static const char world[] =
    "{\"version\": 1, \"width\": 2000, \"output\": \"valleys\", \"nodes\": {"
    "\"sketch\": {\"image\": \"sketch.png\", \"range\": [-20, 200]},"
    "\"bent\": {\"warp\": \"sketch\", \"metres\": 50, \"wavelength\": 500, \"octaves\": 1},"
    "\"valleys\": {\"drain\": \"bent\"}}}";

static noisetile_picture sketch = {"sketch.png"};

/* Each gives a hash of what it made, or 0. */
typedef uint64_t task(noisetile_terrain *terrain, noisetile_error *error);

static uint64_t fill(noisetile_terrain *terrain, noisetile_error *error)
{
    uint16_t pixels[8][8];
    return noisetile_fill(terrain, "size=8", pixels, sizeof pixels, error) == NOISETILE_OK
               ? XXH3_64bits(pixels, sizeof pixels)
               : 0;
}

static uint64_t encode_as(const char *query, noisetile_terrain *terrain, noisetile_error *error)
{
    void *file;
    size_t size;
    const bool ok = noisetile_encode(terrain, query, &file, &size, error) == NOISETILE_OK;
    const uint64_t hash = ok ? XXH3_64bits(file, size) : 0;
    noisetile_free(file);
    return hash;
}

static uint64_t encode_png(noisetile_terrain *terrain, noisetile_error *error)
{
    return encode_as("size=8&layer=relief", terrain, error);
}

static uint64_t encode_vectors(noisetile_terrain *terrain, noisetile_error *error)
{
    return encode_as("layer=vector&octaves=1&elevation=-50,100", terrain, error);
}

static uint64_t sample(noisetile_terrain *terrain, noisetile_error *error)
{
    double found[3];
    return noisetile_sample(terrain, "detail=0", (double[]){70, 80}, 1, found, found + 1, NULL,
                            error) == NOISETILE_OK
               ? XXH3_64bits(found, sizeof found)
               : 0;
}

static const char wood[] =
    "{\"version\": 1, \"width\": 64, \"output\": \"a\", \"nodes\": {\"a\": {\"abs\": 9}}, "
    "\"cover\": "
    "[{\"name\": \"b\", \"colour\": \"#336633\", \"scatter\": {\"spacing\": 16, \"size\": 30}}]}";

static uint64_t draw_things(noisetile_terrain *terrain, noisetile_error *error)
{
    return encode_as("size=8&layer=satellite", terrain, error);
}

static uint64_t encode_level(noisetile_terrain *terrain, noisetile_error *error)
{
    return encode_as("size=8&format=glb", terrain, error);
}

static uint64_t list_things(noisetile_terrain *terrain, noisetile_error *error)
{
    noisetile_thing *things;
    size_t count;
    noisetile_scatter(terrain, NULL, &things, &count, error);
    const uint64_t hash = count > 0 ? XXH3_64bits(things, count * sizeof *things) : 0;
    noisetile_free(things);
    return hash;
}

static uint64_t write_shader(noisetile_terrain *terrain, noisetile_error *error)
{
    char *text;
    noisetile_describe(terrain, "/shader", "language=godot", &text, error);
    const uint64_t hash = text != NULL ? XXH3_64bits(text, strlen(text)) : 0;
    noisetile_free(text);
    return hash;
}

static const struct {
    const char *query, *world;
    task *run;
    long step; /* over 1 where most allocations are alike: those of JSON */
} cases[] = {
    {"warp=1", NULL, fill, 1},        {"", NULL, encode_png, 1},
    {"", NULL, encode_vectors, 1},    {"surface=sphere", NULL, sample, 1},
    {"world=moon", NULL, sample, 23}, {"", world, fill, 1},
    {"", wood, draw_things, 1},       {"", wood, list_things, 1},
    {"", wood, encode_level, 1},      {"", NULL, write_shader, 1},
};

/* A terrain that opened gets a second try, which must succeed. */
static uint64_t attempt(int index, long failing, bool *has_failed)
{
    noisetile_error error = {0};
    countdown = failing;
    noisetile_terrain *terrain =
        cases[index].world != NULL
            ? noisetile_open_world(cases[index].query, cases[index].world,
                                   strlen(cases[index].world), &sketch, 1, &error)
            : noisetile_open(cases[index].query, &error);
    uint64_t hash = terrain != NULL ? cases[index].run(terrain, &error) : 0;
    *has_failed = countdown == 0;
    countdown = 0;
    ck_assert_msg(hash != 0 || error.status == NOISETILE_NO_MEMORY, "at %ld: %s", failing,
                  error.message);
    if (terrain != NULL && hash == 0) {
        hash = cases[index].run(terrain, &error);
        ck_assert_msg(hash != 0, "after %ld: %s", failing, error.message);
    }
    noisetile_close(terrain);
    return hash;
}

START_TEST(a_failed_allocation_fails_one_call)
{
    void *png;
    noisetile_terrain *noise = noisetile_open("size=32&depth=8", NULL);
    ck_assert(noisetile_encode(noise, NULL, &png, &sketch.size, NULL) == NOISETILE_OK);
    sketch.png = png;
    FILE *printed = tmpfile();
    const int real_stderr = dup(STDERR_FILENO);
    dup2(fileno(printed), STDERR_FILENO);

    bool has_failed;
    const uint64_t expected = attempt(_i, 0, &has_failed);
    long failing = 1;
    for (; has_failed; failing += cases[_i].step) {
        const uint64_t hash = attempt(_i, failing, &has_failed);
        ck_assert_msg(hash == 0 || hash == expected, "wrong at %ld", failing);
    }
    ck_assert_int_gt(failing, 8);
    dup2(real_stderr, STDERR_FILENO);
    ck_assert_msg(lseek(fileno(printed), 0, SEEK_END) == 0, "something was printed");
    fclose(printed);
    noisetile_free(png);
    noisetile_close(noise);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_failed_allocation_fails_one_call, 0, NT_COUNT(cases));
}
