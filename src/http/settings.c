#include "settings.h"
#include "syntax.h"

#include <string.h>

static bool check_origins(const char *list, nt_error *error)
{
    if (strcmp(list, "*") == 0 || nt_text_is(nt_text_of(list), "none")) {
        return true;
    }
    for (nt_text origin, path; nt_list_next(&list, ", ", &origin);) {
        if (!nt_split_url(origin, &path) || path.size > 0) {
            return nt_refuse(error, "cors_origins",
                             "cors_origins must be *, none, or origins such as https://a.example "
                             "(with no path or last slash), not \"%s\"",
                             NT_QUOTE(origin));
        }
    }
    return true;
}

static bool check_pass_through(const char *list, nt_error *error)
{
    const nt_option *parameter;
    for (size_t i = 0; (parameter = nt_parameter_at(i)); i++) {
        if (nt_list_holds(list, nt_text_of(parameter->name)) ||
            (parameter->alias && nt_list_holds(list, nt_text_of(parameter->alias)))) {
            return nt_refuse(error, "pass_through",
                             "pass_through must list other names: %s is a parameter",
                             parameter->name);
        }
    }
    return true;
}

bool nt_http_check_settings(const nt_http_settings *settings, nt_error *error)
{
    nt_text url = nt_text_of(settings->public_url), path;
    if (url.size > 0 && !nt_split_url(url, &path)) {
        return nt_refuse(error, "public_url",
                         "public_url must be http:// or https://, a host and perhaps a path, as "
                         "https://maps.example/terrain, not \"%s\"",
                         NT_QUOTE(url));
    }
    return check_origins(settings->cors_origins, error) &&
           check_pass_through(settings->pass_through, error);
}
