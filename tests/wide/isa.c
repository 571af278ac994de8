/* In `make test-wide`, every processor with AVX2 runs the 16-lane kernels. */
#include "simd/isa.h"

/* The linker's --wrap chooses the name. */
nt_isa __wrap_nt_isa_best(void) // NOLINT(bugprone-reserved-identifier)
{
    return NT_ISA_AVX512;
}
