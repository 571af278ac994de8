#ifndef TESTS_BENCH_PEAK_H
#define TESTS_BENCH_PEAK_H

#include "simd/isa.h"

/* Does this many float operations, half of them products and half sums, as fast as the vector unit
 * can. The result only keeps the work from being optimised away. */
typedef float (*peak_loop)(size_t operations);

NT_DECLARE_PER_ISA(peak_loop, peak);

#endif
