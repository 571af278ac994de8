#include "buffer.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>

static void grow(nt_buffer *buffer, size_t capacity)
{
    uint8_t *grown = realloc(buffer->data, capacity);
    buffer->failed = grown == NULL;
    if (grown != NULL) {
        buffer->data = grown;
        buffer->capacity = capacity;
    }
}

void nt_append(nt_buffer *buffer, const void *bytes, size_t size)
{
    if (!buffer->failed && size > buffer->capacity - buffer->size) {
        grow(buffer, 2 * buffer->size + size);
    }
    if (!buffer->failed && size > 0) {
        memcpy(buffer->data + buffer->size, bytes, size);
        buffer->size += size;
    }
}

void nt_append_little_endian(nt_buffer *buffer, uint64_t value, size_t size)
{
    nt_append(buffer, &(uint64_t){htole64(value)}, size);
}

void nt_append_varint(nt_buffer *buffer, uint64_t value)
{
    uint8_t bytes[10];
    size_t size = 0;
    for (; value >= 0x80; value >>= 7) {
        bytes[size++] = (uint8_t)(value | 0x80);
    }
    bytes[size++] = (uint8_t)value;
    nt_append(buffer, bytes, size);
}

bool nt_buffer_finish(nt_buffer *buffer, nt_bytes *bytes, nt_error *error)
{
    const nt_buffer written = *buffer;
    *buffer = (nt_buffer){0};
    if (written.failed) {
        free(written.data);
        return nt_fail_memory(error);
    }
    /* A cache counts the size, so the spare capacity is given back. */
    uint8_t *trimmed = written.size > 0 ? realloc(written.data, written.size) : NULL;
    *bytes = (nt_bytes){trimmed != NULL ? trimmed : written.data, written.size};
    return true;
}

bool nt_buffer_finish_text(nt_buffer *buffer, nt_bytes *text, nt_error *error)
{
    nt_append(buffer, "", 1);
    if (!nt_buffer_finish(buffer, text, error)) {
        return false;
    }
    text->size--;
    return true;
}

bool nt_copy_bytes(const void *bytes, size_t size, nt_bytes *copy, nt_error *error)
{
    nt_buffer buffer = {0};
    nt_append(&buffer, bytes, size);
    return nt_buffer_finish_text(&buffer, copy, error);
}
