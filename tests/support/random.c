#include "support.h"

#include <xxhash.h>

uint64_t random_bits(uint64_t *state)
{
    *state = XXH3_64bits(state, sizeof *state);
    return *state;
}

int64_t random_integer(uint64_t *state, int64_t low, int64_t high)
{
    return low + (int64_t)(random_bits(state) % (uint64_t)(high - low + 1));
}

double random_number(uint64_t *state, double low, double high)
{
    return low + (high - low) * (double)(random_bits(state) >> 11) * 0x1p-53;
}
