/* Usage: client fill|encode|sample|/ROUTE TERRAIN QUERY [WORLD_FILE PICTURE_FILE PICTURE_NAME]
 * Writes what the library gives. To sample, it reads places as doubles, and writes doubles: the
 * elevations, the gradients, and one channel if the query names any. It is both C99 and C++. */
#include <noisetile.h>

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST = 1 << 20 };

static noisetile_error error;

static void require(int succeeded)
{
    if (!succeeded) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

static size_t read_all(FILE *file, void *room)
{
    require(file != NULL);
    const size_t size = fread(room, 1, MOST, file);
    fclose(file);
    return size;
}

static noisetile_terrain *open_files(const char *query, char **names)
{
    static char json[MOST], png[MOST];
    const size_t json_size = read_all(fopen(names[0], "rb"), json);
    const noisetile_picture picture = {names[2], png, read_all(fopen(names[1], "rb"), png)};
    return noisetile_open_world(query, json, json_size, &picture, 1, &error);
}

static void fill(noisetile_terrain *terrain, const char *query)
{
    noisetile_shape shape;
    require(noisetile_shape_of(terrain, query, &shape, &error) == NOISETILE_OK);
    void *pixels = malloc(shape.size);
    require(noisetile_fill(terrain, query, pixels, shape.size, &error) == NOISETILE_OK);
    fwrite(pixels, 1, shape.size, stdout);
    free(pixels);
}

static void encode(noisetile_terrain *terrain, const char *query)
{
    void *file;
    size_t size;
    require(noisetile_encode(terrain, query, &file, &size, &error) == NOISETILE_OK);
    fwrite(file, 1, size, stdout);
    noisetile_free(file);
}

static void sample(noisetile_terrain *terrain, const char *query)
{
    static double places[MOST / sizeof(double)], found[2 * MOST / sizeof(double)];
    const size_t count = read_all(stdin, places) / sizeof(double[2]);
    double *channel = strstr(query, "channels") ? found + 3 * count : NULL;
    require(noisetile_sample(terrain, query, places, count, found, found + count, channel,
                             &error) == NOISETILE_OK);
    fwrite(found, sizeof(double), (channel ? 4 : 3) * count, stdout);
}

static void describe(noisetile_terrain *terrain, const char *route, const char *query)
{
    char *text;
    require(noisetile_describe(terrain, route, query, &text, &error) == NOISETILE_OK);
    fputs(text, stdout);
    noisetile_free(text);
}

int main(int argc, char **argv)
{
    require(argc >= 4 && setlocale(LC_ALL, "") != NULL);
    noisetile_terrain *terrain =
        argc == 7 ? open_files(argv[2], argv + 4) : noisetile_open(argv[2], &error);
    require(terrain != NULL);
    if (argv[1][0] == '/') {
        describe(terrain, argv[1], argv[3]);
    } else {
        (argv[1][0] == 'f' ? fill : argv[1][0] == 'e' ? encode : sample)(terrain, argv[3]);
    }
    noisetile_close(terrain);
    return EXIT_SUCCESS;
}
