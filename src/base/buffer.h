/* Writing bytes, without a check at every step: one flag remembers that memory ran out. */
#ifndef NOISETILE_BASE_BUFFER_H
#define NOISETILE_BASE_BUFFER_H

#include "error.h"

/* Zeroed, it is empty. `data` is from malloc. */
typedef struct {
    uint8_t *data;
    size_t size, capacity;
    bool failed;
} nt_buffer;

void nt_append(nt_buffer *buffer, const void *bytes, size_t size);

/* The `size` low bytes of `value`, lowest first. */
void nt_append_little_endian(nt_buffer *buffer, uint64_t value, size_t size);

/* Seven bits in each byte, lowest first, as in Protocol Buffers. */
void nt_append_varint(nt_buffer *buffer, uint64_t value);

/* Hands over the bytes; or, if memory ran out, frees them. It leaves the buffer empty. */
bool nt_buffer_finish(nt_buffer *buffer, nt_bytes *bytes, nt_error *error);

/* The same, with a NUL after the bytes, which their size does not count. */
bool nt_buffer_finish_text(nt_buffer *buffer, nt_bytes *text, nt_error *error);

/* A NUL follows the copy. */
bool nt_copy_bytes(const void *bytes, size_t size, nt_bytes *copy, nt_error *error);

#endif
