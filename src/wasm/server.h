/* What the module exports beside noisetile.h: the server's tiles and documents, without HTTP. */
#ifndef NOISETILE_WASM_SERVER_H
#define NOISETILE_WASM_SERVER_H

#include <noisetile.h>

/* Call it first, and once. It offers the built-in worlds and those among the files of a folder, as
 * `serve --worlds` does. Unless `world` is NULL, it loads no other of the folder's. */
noisetile_status noisetile_server_open(const noisetile_picture *files, size_t count,
                                       const char *world, noisetile_error *error);

typedef struct {
    void *body; /* for noisetile_free */
    size_t size;
    const char *media_type;
} noisetile_reply;

/* Answers a GET of `target`, a path and its query. The URLs in a document start with `base_url`. */
noisetile_status noisetile_server_answer(const char *target, const char *base_url,
                                         noisetile_reply *reply, noisetile_error *error);

#endif
