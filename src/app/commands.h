/* The subcommands. Each takes the arguments after its own name, and returns the exit status. */
#ifndef NOISETILE_APP_COMMANDS_H
#define NOISETILE_APP_COMMANDS_H

#include "settings.h"

enum { NT_EXIT_USAGE = 2 };

int nt_serve_command(int argc, char **argv);
int nt_edit_command(int argc, char **argv);
int nt_render_command(int argc, char **argv);
int nt_export_command(int argc, char **argv);
int nt_merge_command(int argc, char **argv);
int nt_site_command(int argc, char **argv);
int nt_gazetteer_command(int argc, char **argv);
int nt_shader_command(int argc, char **argv);
int nt_check_command(int argc, char **argv);
int nt_health_command(int argc, char **argv);

/* Runs the server until it is stopped, and returns the exit status. */
int nt_serve(const nt_settings *settings);

/* Each prints its `--help` to standard output. */
void nt_serve_help(void);
void nt_edit_help(void);
void nt_render_help(void);
void nt_export_help(void);
void nt_merge_help(void);
void nt_site_help(void);
void nt_gazetteer_help(void);
void nt_shader_help(void);
void nt_check_help(void);
void nt_health_help(void);

/* One entry of a `--help`. `prefix` is "--" for a flag, and "" for a name=value parameter. */
void nt_option_print_help(const char *prefix, const nt_option *option);

#endif
