#include "peak.h"
#include "simd/vector.h"

enum { CHAINS = 7 }; /* of each kind: enough to hide the latency, few enough to stay in registers */

static float run(size_t operations)
{
    nt_floats sums[CHAINS];
    nt_floats products[CHAINS];
    NT_UNROLL
    for (int i = 0; i < CHAINS; i++) {
        sums[i] = products[i] = nt_lane_numbers() + (float)i;
    }
    for (size_t done = 0; done < operations; done += 2 * CHAINS * NT_LANES) {
        NT_UNROLL
        for (int i = 0; i < CHAINS; i++) {
            sums[i] += 1.0000001F;
            products[i] *= 1.0000001F;
        }
    }
    nt_floats total = {0};
    NT_UNROLL
    for (int i = 0; i < CHAINS; i++) {
        total += sums[i] + products[i];
    }
    return total[0] + total[NT_LANES - 1];
}

const peak_loop NT_ISA_NAME(peak) = run;
