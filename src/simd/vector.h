/* Vectors as wide as the instruction set, for *.isa.c files.
 *
 * Such a file is compiled once for each set, and exports its kernels under NT_ISA_NAME. Every
 * operation here is exact or correctly rounded, and works lane by lane, so the width never shows in
 * a result. */
#ifndef NOISETILE_SIMD_VECTOR_H
#define NOISETILE_SIMD_VECTOR_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined(__AVX512F__)
#define NT_LANES 16
#define NT_X86(operation) _mm512_##operation
#elif defined(__AVX2__)
#define NT_LANES 8
#define NT_X86(operation) _mm256_##operation
#elif defined(__SSE2__)
#define NT_LANES 4
#define NT_X86(operation) _mm_##operation
#else
#define NT_LANES 4
#endif

#if defined(__AVX2__)
#include <immintrin.h>
#elif defined(__SSE2__)
#include <emmintrin.h> /* compiles in a tenth of the time */
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

#define NT_JOIN(name, suffix) name##_##suffix
#define NT_EXPAND_AND_JOIN(name, suffix) NT_JOIN(name, suffix)
#define NT_ISA_NAME(name) NT_EXPAND_AND_JOIN(name, NT_ISA_SUFFIX)

/* Inlining turns constant arguments into specialised code, and drops results that go unused. */
#define NT_INLINE static inline __attribute__((always_inline))
#ifdef __wasm__ /* Clang would take 8 for a factor, and apply it before it knew the count */
#define NT_UNROLL _Pragma("clang loop unroll(full)")
#else
#define NT_UNROLL _Pragma("GCC unroll 8")
#endif

typedef float nt_floats __attribute__((vector_size(4 * NT_LANES)));
typedef int32_t nt_ints __attribute__((vector_size(4 * NT_LANES))); /* masks too: 0 or -1 */
typedef uint32_t nt_words __attribute__((vector_size(4 * NT_LANES)));

#define NT_CONVERT(type, vector) __builtin_convertvector(vector, type)

NT_INLINE nt_floats nt_splat(float x)
{
    return x - (nt_floats){0};
}

NT_INLINE nt_floats nt_load(const float *from)
{
    nt_floats x;
    memcpy(&x, from, sizeof x);
    return x;
}

NT_INLINE void nt_store(float *to, nt_floats x)
{
    memcpy(to, &x, sizeof x);
}

/* 0, 1, 2, ... */
NT_INLINE nt_floats nt_lane_numbers(void)
{
    static const float numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return nt_load(numbers);
}

NT_INLINE nt_floats nt_select(nt_ints mask, nt_floats chosen, nt_floats otherwise)
{
    return (nt_floats)((mask & (nt_ints)chosen) | (~mask & (nt_ints)otherwise));
}

/* x where the mask is set, else 0. */
NT_INLINE nt_floats nt_where(nt_ints mask, nt_floats x)
{
    return (nt_floats)(mask & (nt_ints)x);
}

NT_INLINE nt_floats nt_abs(nt_floats x)
{
    return (nt_floats)((nt_words)x & 0x7fffffffU);
}

/* x, negated where `sign` is negative. */
NT_INLINE nt_floats nt_times_sign(nt_floats x, nt_floats sign)
{
    return (nt_floats)((nt_words)x ^ ((nt_words)sign & 0x80000000U));
}

/* Adding this pushes the fraction of a number below 2^22 out of its mantissa, and leaves the
 * nearest integer in the low bits. */
#define NT_FLOAT_ROUNDER 0x1.8p23F

NT_INLINE nt_floats nt_round(nt_floats x)
{
    return (x + NT_FLOAT_ROUNDER) - NT_FLOAT_ROUNDER;
}

/* ---- Doubles, in two registers for each vector: compilers do badly with one wider type ---- */

typedef double nt_doubles __attribute__((vector_size(4 * NT_LANES)));
typedef uint64_t nt_longs __attribute__((vector_size(4 * NT_LANES)));

typedef struct {
    nt_doubles half[2];
} nt_wide;

#define NT_EACH_HALF(h) \
    NT_UNROLL           \
    for (int h = 0; (h) < 2; (h)++) // NOLINT

typedef float nt_half_floats __attribute__((vector_size(2 * NT_LANES)));
typedef uint32_t nt_half_words __attribute__((vector_size(2 * NT_LANES)));

NT_INLINE nt_floats nt_join(nt_half_floats first, nt_half_floats second)
{
#if defined(__AVX512F__)
    return _mm512_insertf32x8(_mm512_castps256_ps512(first), second, 1);
#elif defined(__AVX2__)
    return _mm256_set_m128(second, first);
#else
    return (nt_floats){first[0], first[1], second[0], second[1]};
#endif
}

NT_INLINE nt_wide nt_widen(nt_floats x)
{
    typedef double doubles __attribute__((vector_size(8 * NT_LANES)));
    union {
        doubles whole;
        nt_wide halves;
    } widened = {NT_CONVERT(doubles, x)};
    return widened.halves;
}

NT_INLINE nt_floats nt_narrow(nt_wide x)
{
#ifdef __wasm_simd128__
    return (nt_floats)wasm_i64x2_shuffle(wasm_f32x4_demote_f64x2_zero((v128_t)x.half[0]),
                                         wasm_f32x4_demote_f64x2_zero((v128_t)x.half[1]), 0, 2);
#else
    return nt_join(NT_CONVERT(nt_half_floats, x.half[0]), NT_CONVERT(nt_half_floats, x.half[1]));
#endif
}

NT_INLINE nt_words nt_low_words(nt_longs first, nt_longs second)
{
#if defined(__AVX512F__)
    const nt_ints evens = {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30};
    return (nt_words)_mm512_permutex2var_epi32((__m512i)first, (__m512i)evens, (__m512i)second);
#else
    return (nt_words)nt_join((nt_half_floats)NT_CONVERT(nt_half_words, first),
                             (nt_half_floats)NT_CONVERT(nt_half_words, second));
#endif
}

/* `at` must be aligned as a vector is. */
NT_INLINE nt_wide nt_load_wide(const double *at)
{
    return (nt_wide){{*(const nt_doubles *)at, *(const nt_doubles *)(at + NT_LANES / 2)}};
}

NT_INLINE void nt_store_wide(double *at, nt_wide x)
{
    *(nt_doubles *)at = x.half[0];
    *(nt_doubles *)(at + NT_LANES / 2) = x.half[1];
}

NT_INLINE nt_wide nt_wide_scale(nt_wide x, double factor)
{
    return (nt_wide){{factor * x.half[0], factor * x.half[1]}};
}

NT_INLINE nt_wide nt_wide_shift(nt_wide x, double shift)
{
    return (nt_wide){{x.half[0] + shift, x.half[1] + shift}};
}

NT_INLINE nt_wide nt_wide_add(nt_wide a, nt_wide b)
{
    return (nt_wide){{a.half[0] + b.half[0], a.half[1] + b.half[1]}};
}

NT_INLINE nt_wide nt_wide_subtract(nt_wide a, nt_wide b)
{
    return (nt_wide){{a.half[0] - b.half[0], a.half[1] - b.half[1]}};
}

/* As for floats, below 2^51. */
#define NT_DOUBLE_ROUNDER 0x1.8p52

NT_INLINE nt_wide nt_wide_round(nt_wide x)
{
    return nt_wide_shift(nt_wide_shift(x, NT_DOUBLE_ROUNDER), -NT_DOUBLE_ROUNDER);
}

/* ---- What has no operator in the vector extensions ---- */

// NOLINTBEGIN(portability-simd-intrinsics)

NT_INLINE nt_floats nt_min(nt_floats a, nt_floats b)
{
#ifdef NT_X86
    return NT_X86(min_ps)(a, b);
#else
    return nt_select(a < b, a, b);
#endif
}

NT_INLINE nt_floats nt_max(nt_floats a, nt_floats b)
{
#ifdef NT_X86
    return NT_X86(max_ps)(a, b);
#else
    return nt_select(a > b, a, b);
#endif
}

NT_INLINE nt_floats nt_sqrt(nt_floats x)
{
#ifdef NT_X86
    return NT_X86(sqrt_ps)(x);
#elif defined(__wasm_simd128__)
    return (nt_floats)wasm_f32x4_sqrt((v128_t)x);
#else
    for (int lane = 0; lane < NT_LANES; lane++) {
        x[lane] = sqrtf(x[lane]);
    }
    return x;
#endif
}

NT_INLINE nt_doubles nt_sqrt_doubles(nt_doubles x)
{
#ifdef NT_X86
    return NT_X86(sqrt_pd)(x);
#else
    return (nt_doubles){sqrt(x[0]), sqrt(x[1])};
#endif
}

/* Whether any lane is not 0. */
NT_INLINE bool nt_any(nt_ints x)
{
#if defined(__AVX512F__)
    return _mm512_test_epi32_mask((__m512i)x, (__m512i)x) != 0;
#elif defined(NT_X86)
    return NT_X86(movemask_ps)((nt_floats)(x == 0)) != (1 << NT_LANES) - 1;
#elif defined(__wasm_simd128__)
    return wasm_v128_any_true(x);
#else
    return (x[0] | x[1] | x[2] | x[3]) != 0;
#endif
}

/* table[index], for indices below NT_LANES. It may read that many entries. */
NT_INLINE nt_floats nt_pick(const float *table, nt_ints index)
{
#if defined(__AVX512F__)
    return _mm512_permutexvar_ps((__m512i)index, nt_load(table));
#elif defined(__AVX2__)
    return _mm256_permutevar8x32_ps(nt_load(table), (__m256i)index);
#elif defined(__wasm_simd128__)
    return (nt_floats)wasm_i8x16_swizzle((v128_t)nt_load(table), index * 0x04040404 + 0x03020100);
#else
    return (nt_floats){table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
#endif
}

// NOLINTEND(portability-simd-intrinsics)

NT_INLINE nt_floats nt_clamp(nt_floats x, float low, float high)
{
    return nt_min(nt_max(x, nt_splat(low)), nt_splat(high));
}

#endif
