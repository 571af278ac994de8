/* The fields of a Protocol Buffers message. */
#ifndef NOISETILE_FORMAT_MVT_PROTOBUF_H
#define NOISETILE_FORMAT_MVT_PROTOBUF_H

#include "base/buffer.h"

/* Folds the sign into the lowest bit, so that small numbers of either sign are short. */
static inline uint64_t nt_zigzag(int64_t number)
{
    return number < 0 ? ~((uint64_t)number << 1) : (uint64_t)number << 1;
}

void nt_protobuf_integer(nt_buffer *message, int field, uint64_t number);
void nt_protobuf_double(nt_buffer *message, int field, double number);
void nt_protobuf_string(nt_buffer *message, int field, const char *string);

/* Moves a message or a packed list into a field, with any failure, and leaves it empty. */
void nt_protobuf_nest(nt_buffer *message, int field, nt_buffer *part);

#endif
