#include "arguments.h"

#include <string.h>

static bool add_words(nt_arguments *arguments, const char *text, nt_error *error)
{
    for (size_t size; *(text += strspn(text, "&")); text += size) {
        size = strcspn(text, "&");
        const char *equals = memchr(text, '=', size);
        if (!equals) {
            return nt_refuse(error, NULL,
                             "\"%s\" is neither a flag nor name=value; name the output with -o",
                             NT_QUOTE(((nt_text){text, size})));
        }
        if (arguments->word_count == NT_MAX_OPERANDS) {
            return nt_refuse(error, NULL, "there are more than %d parameters", NT_MAX_OPERANDS);
        }
        size_t name_size = (size_t)(equals - text);
        arguments->words[arguments->word_count++] =
            (nt_argument){.name = {text, name_size}, .value = {equals + 1, size - name_size - 1}};
    }
    return true;
}

bool nt_arguments_add(nt_arguments *arguments, const char *text, const char *pass_through,
                      nt_error *error)
{
    if (!nt_is_pasted_url(text)) {
        return add_words(arguments, text, error);
    }
    if (arguments->has_url) {
        return nt_refuse(error, NULL, "give one URL or escaped query, and the rest as name=value");
    }
    arguments->has_url = true;
    return nt_pasted_url_read(&arguments->url, text, pass_through, error);
}

nt_text nt_arguments_find(const nt_arguments *arguments, const char *name)
{
    const nt_pasted_url *url = &arguments->url;
    nt_text value = nt_argument_value(arguments->words, arguments->word_count, name);
    return value.size > 0 ? value : nt_argument_value(url->arguments, url->count, name);
}

static bool is_overridden(const nt_arguments *arguments, nt_text name)
{
    return nt_argument_value(arguments->words, arguments->word_count, NT_QUOTE(name)).size > 0;
}

size_t nt_arguments_list(const nt_arguments *arguments, const char *ignored,
                         nt_argument all[NT_MAX_WORDS])
{
    const nt_pasted_url *url = &arguments->url;
    size_t count = arguments->word_count;
    memcpy(all, arguments->words, count * sizeof *all);
    for (size_t i = 0; i < url->count; i++) {
        nt_text name = nt_text_trim(url->arguments[i].name);
        if (!is_overridden(arguments, name) && !nt_list_holds(ignored, name)) {
            all[count++] = url->arguments[i];
        }
    }
    return count;
}

bool nt_arguments_parse(const nt_arguments *arguments, const char *ignored, const nt_limits *limits,
                        nt_spec *spec, nt_error *error)
{
    nt_argument all[NT_MAX_WORDS];
    const size_t count = nt_arguments_list(arguments, ignored, all);
    if (!nt_spec_parse(spec, all, count, limits, error)) {
        return false;
    }
    /* The position is among the arguments already, so the path has only @2x to add. */
    nt_tile_path path = {.doubled = true, .format = spec->format};
    return !arguments->url.doubled || is_overridden(arguments, nt_text_of("size")) ||
           nt_spec_parse_path(spec, &path, all, count, limits, error);
}
