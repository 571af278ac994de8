#include "commands.h"
#include "http/socket.h"
#include "settings.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

void nt_health_help(void)
{
    puts("Usage: noisetile health [--config FILE] [--bind ADDRESS] [--port PORT]\n\n"
         "Exits 0 if the local server answers /health, and 1 otherwise. It finds the\n"
         "server by the same flags, environment and file as `noisetile serve`.");
}

/* Every failure is status 1: Docker reserves 2. */
int nt_health_command(int argc, char **argv)
{
    nt_settings settings;
    nt_error error;
    if (nt_settings_load(&settings, argc, argv, environ, &error) &&
        nt_http_probe(&settings.http, &error)) {
        return EXIT_SUCCESS;
    }
    nt_log("%s", error.detail);
    return EXIT_FAILURE;
}
