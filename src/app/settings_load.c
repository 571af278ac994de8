/* Reads settings from their three sources. A refusal says which source is at fault. */
#include "base/file.h"
#include "base/json.h"
#include "settings.h"

#include <cJSON.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char variable_prefix[] = "NOISETILE_";

static const nt_option *find_setting(nt_text name, nt_error *error)
{
    return nt_flag_find(nt_setting_table, nt_setting_count, name, "setting", error);
}

/* ---- The file ---- */

static bool is_list(const nt_option *option)
{
    return option->offset == offsetof(nt_settings, http.cors_origins) ||
           option->offset == offsetof(nt_settings, http.pass_through);
}

/* Empty text means the default, so an empty array is spelled "none". */
static bool read_list(nt_settings *settings, const nt_option *option, const cJSON *list,
                      nt_error *error)
{
    char words[2 * sizeof settings->http.cors_origins];
    nt_writer writer = nt_writer_on(words, sizeof words);
    for (const cJSON *item = list->child; item; item = item->next) {
        nt_text word = nt_text_trim(nt_text_of(cJSON_IsString(item) ? item->valuestring : ""));
        if (word.size == 0) {
            return nt_refuse(error, option->name, "each item of %s must be a word in quotes",
                             option->name);
        }
        nt_write(&writer, item->valuestring);
        nt_write(&writer, " ");
    }
    if (writer.length >= sizeof words) {
        return nt_refuse(error, option->name, "%s must be at most %.0f bytes long", option->name,
                         option->max);
    }
    return nt_option_parse(option, nt_text_of(list->child ? words : "none"), settings, error);
}

static bool read_member(nt_settings *settings, const cJSON *member, bool seen[], nt_error *error)
{
    const nt_option *option = find_setting(nt_text_of(member->string), error);
    if (!option) {
        return false;
    }
    if (option->offset == offsetof(nt_settings, config)) {
        return nt_refuse(error, option->name, "config cannot be set in a settings file");
    }
    if (seen[option - nt_setting_table]) {
        return nt_refuse(error, option->name, "%s is given twice", option->name);
    }
    seen[option - nt_setting_table] = true;
    return is_list(option) && cJSON_IsArray(member)
               ? read_list(settings, option, member, error)
               : nt_option_read_json(option, member, settings, error);
}

bool nt_settings_read_json(nt_settings *settings, nt_text text, nt_error *error)
{
    cJSON *root = nt_json_parse(text, error);
    if (!root) {
        return false;
    }
    bool seen[nt_setting_count];
    memset(seen, 0, sizeof seen);
    bool ok = cJSON_IsObject(root) ||
              nt_refuse(error, NULL, "settings must be one JSON object, as {\"port\": 8080}");
    for (const cJSON *member = root->child; ok && member; member = member->next) {
        ok = read_member(settings, member, seen, error) || nt_fail_at_key(error, member->string);
    }
    ok = ok || nt_json_locate(text, root, error);
    cJSON_Delete(root);
    return ok;
}

static bool read_file(nt_settings *settings, nt_error *error)
{
    nt_bytes file;
    if (!nt_read_file(settings->config, NT_MAX_SETTINGS_FILE_SIZE, &file, error)) {
        return false;
    }
    bool ok = nt_settings_read_json(settings, (nt_text){(char *)file.data, file.size}, error);
    free(file.data);
    return ok || nt_fail_in_file(error, settings->config);
}

/* ---- The environment ---- */

/* An empty variable counts as unset, which is how Compose passes one that is missing. */
static bool read_variable(nt_settings *settings, const char *assignment, nt_error *error)
{
    const char *name = assignment + strlen(variable_prefix);
    const char *equals = strchrnul(name, '=');
    const nt_option *option = find_setting((nt_text){name, (size_t)(equals - name)}, error);
    nt_text value = nt_text_trim(nt_text_of(*equals ? equals + 1 : ""));
    return (option && (value.size == 0 || nt_option_parse(option, value, settings, error))) ||
           nt_fail_within(error, "%.*s", (int)(equals - assignment), assignment);
}

/* Kubernetes describes each Service in variables named after it, and one may be called noisetile:
 * NOISETILE_PORT=tcp://10.0.0.7:8080, NOISETILE_PORT_8080_TCP_ADDR, NOISETILE_SERVICE_HOST. */
static bool is_service_link(const char *assignment)
{
    static const char *const shapes[] = {"*_PORT_[0-9]*", "*_SERVICE_HOST", "*_SERVICE_PORT*"};
    char name[128]; /* a value such as a path may hold any of these */
    snprintf(name, sizeof name, "%.*s", (int)strcspn(assignment, "="), assignment);
    for (size_t i = 0; i < NT_COUNT(shapes); i++) {
        if (fnmatch(shapes[i], name, 0) == 0) {
            return true;
        }
    }
    return strstr(assignment, "_PORT=tcp://") || strstr(assignment, "_PORT=udp://");
}

static bool read_environment(nt_settings *settings, char **environment, nt_error *error)
{
    for (; *environment; environment++) {
        if (strncmp(*environment, variable_prefix, strlen(variable_prefix)) == 0 &&
            !is_service_link(*environment) && !read_variable(settings, *environment, error)) {
            return false;
        }
    }
    return true;
}

/* ---- All together ---- */

static bool read_overrides(nt_settings *settings, const nt_command_line *line, char **environment,
                           nt_error *error)
{
    return read_environment(settings, environment, error) && nt_command_line_read(line, error);
}

bool nt_settings_load_with(nt_settings *settings, const nt_command_line *line, char **environment,
                           nt_error *error)
{
    *settings = (nt_settings){0};
    nt_option_set_defaults(nt_setting_table, nt_setting_count, settings);
    /* The overrides name the file, and are read again so that they beat it. */
    bool ok = read_overrides(settings, line, environment, error);
    if (ok && *settings->config) {
        ok = read_file(settings, error) && read_overrides(settings, line, environment, error);
    }
    return ok && nt_http_check_settings(&settings->http, error);
}

bool nt_settings_load(nt_settings *settings, int argc, char **argv, char **environment,
                      nt_error *error)
{
    nt_command_line line = {.argc = argc,
                            .argv = argv,
                            .flags = nt_setting_table,
                            .flag_count = nt_setting_count,
                            .noun = "setting",
                            .record = settings};
    return nt_settings_load_with(settings, &line, environment, error);
}
