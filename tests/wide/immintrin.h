/* Stands in for the compiler's header in `make test-wide`: SIMDe's portable AVX-512 intrinsics,
 * under their own names. The build defines __AVX512F__ for the kernels; SIMDe must not see it. */
#ifndef TESTS_WIDE_IMMINTRIN_H
#define TESTS_WIDE_IMMINTRIN_H

#undef __AVX512F__
#define SIMDE_NO_NATIVE
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#define __AVX512F__ 1 // NOLINT(bugprone-reserved-identifier)

#endif
