#include "protobuf.h"

#include <string.h>

typedef enum { VARINT = 0, FIXED_64 = 1, LENGTH_DELIMITED = 2 } wire_type;

static void put_key(nt_buffer *message, int field, wire_type type)
{
    nt_append_varint(message, (uint64_t)field << 3 | type);
}

static void put_bytes(nt_buffer *message, int field, const void *data, size_t size)
{
    put_key(message, field, LENGTH_DELIMITED);
    nt_append_varint(message, size);
    nt_append(message, data, size);
}

void nt_protobuf_integer(nt_buffer *message, int field, uint64_t number)
{
    put_key(message, field, VARINT);
    nt_append_varint(message, number);
}

void nt_protobuf_double(nt_buffer *message, int field, double number)
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    put_key(message, field, FIXED_64);
    nt_append_little_endian(message, bits, sizeof bits);
}

void nt_protobuf_string(nt_buffer *message, int field, const char *string)
{
    put_bytes(message, field, string, strlen(string));
}

void nt_protobuf_nest(nt_buffer *message, int field, nt_buffer *part)
{
    message->failed |= part->failed;
    put_bytes(message, field, part->data, part->size);
    part->size = 0;
}
