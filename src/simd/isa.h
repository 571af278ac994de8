/* Instruction sets. All give the same bits. */
#ifndef NOISETILE_SIMD_ISA_H
#define NOISETILE_SIMD_ISA_H

#include "base/common.h"

typedef enum { NT_ISA_BASELINE, NT_ISA_AVX2, NT_ISA_AVX512, NT_ISA_COUNT } nt_isa;

#if defined(__x86_64__) && !defined(NT_BASELINE_ONLY)
#define NT_HAS_WIDE_ISAS
#endif

/* The widest that this processor runs. It runs the narrower ones too. */
nt_isa nt_isa_best(void);
const char *nt_isa_name(nt_isa isa);

/* Declares the copies of `name` that a *.isa.c file defines, and lists them in nt_isa's order. */
#ifdef NT_HAS_WIDE_ISAS
#define NT_DECLARE_PER_ISA(type, name) extern const type name##_baseline, name##_avx2, name##_avx512
#define NT_LIST_PER_ISA(name) &name##_baseline, &name##_avx2, &name##_avx512
#else
#define NT_DECLARE_PER_ISA(type, name) extern const type name##_baseline
#define NT_LIST_PER_ISA(name) &name##_baseline
#endif

#endif
