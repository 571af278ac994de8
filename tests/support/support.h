/* What every C test program shares. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <check.h>
#include <stdint.h>

/* Each test_*.c defines this: it adds its tests to the program's one case. */
void add_tests(TCase *tests);

/* Seeded random numbers. `state` starts as the seed. */
uint64_t random_bits(uint64_t *state);
int64_t random_integer(uint64_t *state, int64_t low, int64_t high); /* both ends included */
double random_number(uint64_t *state, double low, double high);

#endif
