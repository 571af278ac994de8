/* The module's only files: a folder that its caller holds in memory. */
#ifndef NOISETILE_WASM_FOLDER_H
#define NOISETILE_WASM_FOLDER_H

#include <noisetile.h>

/* Makes these the files of the working folder. A name with a slash is of one in a folder below. */
void nt_mount_folder(const noisetile_picture *files, size_t count);

#endif
