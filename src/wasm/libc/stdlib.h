#include_next <stdlib.h>

char *realpath(const char *path, char *resolved); /* in src/wasm/folder.c */
