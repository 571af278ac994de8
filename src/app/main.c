#include "commands.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct command {
    const char *name;
    const char *summary;
    int (*run)(int argc, char **argv);
    void (*help)(void);
} commands[] = {
    {"serve", "serve tiles and the map over HTTP", nt_serve_command, nt_serve_help},
    {"edit", "draw on worlds in the browser, and save them in a folder", nt_edit_command,
     nt_edit_help},
    {"render", "write one image, as large as a game engine wants", nt_render_command,
     nt_render_help},
    {"export", "write a pyramid of tiles to a folder, MBTiles or PMTiles", nt_export_command,
     nt_export_help},
    {"merge", "join the parts of a sharded export", nt_merge_command, nt_merge_help},
    {"site", "write a static site that renders a world in the browser", nt_site_command,
     nt_site_help},
    {"gazetteer", "list a world's named places, as GeoJSON", nt_gazetteer_command,
     nt_gazetteer_help},
    {"shader", "write plain noise as a shader, in GLSL or for Godot", nt_shader_command,
     nt_shader_help},
    {"check", "find the mistakes in settings and world files", nt_check_command, nt_check_help},
    {"health", "exit 0 if the local server answers", nt_health_command, nt_health_help},
};

static void print_usage(FILE *out)
{
    fputs("Usage: noisetile COMMAND [ARGUMENT...]\n\n"
          "Renders tiles of procedural terrain: heightmaps, normal maps and web maps.\n\n",
          out);
    for (size_t i = 0; i < NT_COUNT(commands); i++) {
        fprintf(out, "  %-9s %s\n", commands[i].name, commands[i].summary);
    }
    fputs("\n`noisetile COMMAND --help` describes one. `noisetile --version` prints the version.\n",
          out);
}

static bool is_help_flag(const char *argument)
{
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0;
}

/* Runs the command, unless it is asked for its help. */
static int dispatch(const char *name, bool help, int argc, char **argv)
{
    for (int i = 0; i < argc; i++) {
        help |= is_help_flag(argv[i]);
    }
    nt_suggestion suggestion = {.typed = nt_text_of(name)};
    for (const struct command *c = commands; c < commands + NT_COUNT(commands); c++) {
        if (strcmp(name, c->name) != 0) {
            nt_suggestion_offer(&suggestion, c->name);
        } else if (help) {
            c->help();
            return EXIT_SUCCESS;
        } else {
            return c->run(argc, argv);
        }
    }
    if (suggestion.nearest) {
        nt_log("unknown command \"%s\"; did you mean \"%s\"?", name, suggestion.nearest);
    } else {
        nt_log("unknown command \"%s\"; `noisetile --help` lists them", name);
    }
    return NT_EXIT_USAGE;
}

/* What one thread allocates, another frees: tiles, and the sheets of rivers. In one heap that keeps
 * its pages, that memory serves any thread next, with no page faults and within the budgets. */
static void tune_allocator(void)
{
#ifdef __GLIBC__
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    mallopt(M_TRIM_THRESHOLD, 32 << 20);
#endif
}

int main(int argc, char **argv)
{
    tune_allocator();
    if (argc < 2) {
        print_usage(stderr);
        return NT_EXIT_USAGE;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("noisetile " NT_VERSION);
        return EXIT_SUCCESS;
    }
    if (!is_help_flag(argv[1]) && strcmp(argv[1], "help") != 0) {
        return dispatch(argv[1], false, argc - 2, argv + 2);
    }
    if (argc > 2) {
        return dispatch(argv[2], true, 0, NULL);
    }
    print_usage(stdout);
    return EXIT_SUCCESS;
}
