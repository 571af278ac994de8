#define scandir nt_scandir /* in src/wasm/folder.c */

#include_next <dirent.h>
