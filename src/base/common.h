/* What every file uses. */
#ifndef NOISETILE_BASE_COMMON_H
#define NOISETILE_BASE_COMMON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define NT_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define NT_STRING(macro) NT_STRING_OF_TOKENS(macro) /* its value, as text */
#define NT_STRING_OF_TOKENS(tokens) #tokens
#define NT_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* Bytes from malloc. Whoever receives them frees `data`. */
typedef struct {
    uint8_t *data;
    size_t size;
} nt_bytes;

#endif
