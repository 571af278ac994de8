#include "pasted_url.h"
#include "request/parameters.h"

#include <stdio.h>
#include <string.h>

static const char tiles_route[] = "/tiles/";

/* Paths are known by their ends, since a proxy may put anything before them. */
static const struct route {
    const char *ending;
    const char *layer; /* that it shows unless told, if that is not /tile's */
    bool is_page;
} routes[] = {
    {.ending = "/tile"},
    {.ending = "/meta"},
    {.ending = "/tile.json"},
    {.ending = "/gdal.xml"},
    {.ending = "/style.json", .layer = "terrarium"},
    {.ending = "/atlas.json", .layer = "vector"},
    {.ending = "/", .layer = "relief", .is_page = true},
};

/* Whether what comes before a word's first = holds `mark`. */
static bool name_holds(const char *word, const char *mark)
{
    return memmem(word, strcspn(word, "="), mark, strlen(mark)) != NULL;
}

static bool has_path(const char *word)
{
    return name_holds(word, "?") || name_holds(word, "://") || name_holds(word, tiles_route);
}

bool nt_is_pasted_url(const char *word)
{
    return has_path(word) || (strchr(word, '=') && strchr(word, '%'));
}

/* Splits and unescapes it as the server does, given what a browser would send of it. */
static bool parse_target(nt_target *target, const char *word)
{
    const char *before = has_path(word) ? "" : "?";
    if (name_holds(word, "://")) {
        word = strstr(word, "://") + strlen("://");
        word += strcspn(word, "/?#");
        before = *word == '/' ? "" : "/";
    }
    char text[NT_MAX_TARGET_SIZE + 2]; /* what is cut to fit is still too long */
    snprintf(text, sizeof text, "%s%.*s", before, (int)strcspn(word, "#"), word);
    return nt_target_parse(target, text);
}

static const struct route *find_route(nt_text path)
{
    for (size_t i = 0; i < NT_COUNT(routes); i++) {
        size_t size = strlen(routes[i].ending);
        if (path.size >= size &&
            nt_text_is((nt_text){path.data + path.size - size, size}, routes[i].ending)) {
            return &routes[i];
        }
    }
    return NULL;
}

static void add(nt_pasted_url *url, const char *name, nt_text value)
{
    url->arguments[url->count++] = (nt_argument){.name = nt_text_of(name), .value = value};
}

/* A template's placeholders give nothing. */
static bool read_tile_path(nt_pasted_url *url)
{
    static const char *const names[] = {"z", "x", "y"};
    nt_tile_path path;
    const char *at = strstr(url->target.path.data, tiles_route);
    while (at && !nt_tile_path_split(nt_text_of(at + strlen(tiles_route)), &path)) {
        at = strstr(at + 1, tiles_route);
    }
    if (!at) {
        return false;
    }
    const nt_text values[] = {path.z, path.x, path.y};
    for (size_t i = 0; i < NT_COUNT(names); i++) {
        if (!memchr(values[i].data, '{', values[i].size)) {
            add(url, names[i], values[i]);
        }
    }
    url->doubled = path.doubled;
    if (path.format == NT_FORMAT_MVT) {
        add(url, "format", nt_text_of("mvt"));
    }
    return true;
}

static bool names_terrain(const nt_pasted_url *url)
{
    for (size_t i = 0; i < url->count; i++) {
        if (nt_parameter_named(NT_QUOTE(url->arguments[i].name)) != NULL) {
            return true;
        }
    }
    return false;
}

/* The page's are in its address.js. */
static void add_defaults(nt_pasted_url *url, const struct route *route)
{
    if (route->is_page && !names_terrain(url)) {
        add(url, "world", nt_text_of("tellus"));
        add(url, "layer", nt_text_of("satellite"));
    }
    if (route->layer && !nt_argument_value(url->arguments, url->count, "layer").size) {
        add(url, "layer", nt_text_of(route->layer));
    }
}

bool nt_pasted_url_read(nt_pasted_url *url, const char *word, const char *pass_through,
                        nt_error *error)
{
    const nt_target *target = &url->target;
    if (!parse_target(&url->target, word)) {
        return nt_refuse(error, NULL, "a URL may have at most %d bytes and %d parameters",
                         NT_MAX_TARGET_SIZE, NT_MAX_ARGUMENTS);
    }
    for (size_t i = 0; i < target->count; i++) {
        if (!nt_list_holds(pass_through, nt_text_trim(target->arguments[i].name))) {
            url->arguments[url->count++] = target->arguments[i];
        }
    }
    const struct route *route = find_route(target->path);
    if (route) {
        add_defaults(url, route);
        url->has_view = route->is_page && strchr(word, '#');
    }
    return route || read_tile_path(url) || target->count > 0 ||
           nt_refuse(error, NULL, "\"%s\" is not one of a noisetile server's URLs",
                     NT_QUOTE(nt_text_of(word)));
}
