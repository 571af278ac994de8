/* The server's settings, from flags, the environment and a JSON file. */
#ifndef NOISETILE_APP_SETTINGS_H
#define NOISETILE_APP_SETTINGS_H

#include "command_line.h"
#include "http/settings.h"
#include "service/service.h"

#include <limits.h>

enum { NT_MAX_SETTINGS_FILE_SIZE = 1 << 20 };

typedef struct {
    char config[PATH_MAX];
    char worlds[PATH_MAX];
    bool watch;
    nt_service_settings service;
    nt_http_settings http;
} nt_settings;

extern const nt_option nt_setting_table[];
extern const size_t nt_setting_count;

/* Flags beat `environment` (as `environ`), which beats the file, which beats the defaults. */
bool nt_settings_load(nt_settings *settings, int argc, char **argv, char **environment,
                      nt_error *error);

/* The same for a command with flags of its own. The line's record must hold `settings`. */
bool nt_settings_load_with(nt_settings *settings, const nt_command_line *line, char **environment,
                           nt_error *error);

/* Applies the text of a settings file, which a NUL follows. */
bool nt_settings_read_json(nt_settings *settings, nt_text text, nt_error *error);

/* NULL if there is none. */
static inline const char *nt_worlds_folder(const nt_settings *settings)
{
    return *settings->worlds ? settings->worlds : NULL;
}

#endif
