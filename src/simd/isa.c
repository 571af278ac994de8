#include "isa.h"

/* The features are those of ISA_FLAGS in config/make/compile.mk. */
nt_isa nt_isa_best(void)
{
#ifdef NT_HAS_WIDE_ISAS
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) {
        bool has_avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                          __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
        return has_avx512 ? NT_ISA_AVX512 : NT_ISA_AVX2;
    }
#endif
    return NT_ISA_BASELINE;
}

const char *nt_isa_name(nt_isa isa)
{
    static const char *const names[NT_ISA_COUNT] = {"baseline", "avx2", "avx512"};
    return names[isa];
}
