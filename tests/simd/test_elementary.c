/* The elementary functions, against the C library's in long doubles. */
#include "simd/elementary.h"
#include "support/support.h"

#include <float.h>

enum { TRIALS = 20000 };

#define PI 3.14159265358979323846264338327950288L

static void assert_close(double found, long double expected, long double scale)
{
    if (fabsl(found - expected) > 4 * DBL_EPSILON * scale) {
        ck_abort_msg("%.17g, not %.17Lg", found, expected);
    }
}

START_TEST(each_is_within_a_few_units_in_the_last_place)
{
    uint64_t state = 1;
    for (int i = 0; i < TRIALS; i++) {
        const double x = ldexp(random_number(&state, -1, 1), (int)random_integer(&state, -30, 9));
        const double y = ldexp(random_number(&state, -1, 1), (int)random_integer(&state, -30, 9));
        const nt_doubles xs = nt_splat_doubles(x);
        assert_close(nt_exp2_doubles(xs)[1], exp2l(x), exp2l(x));
        assert_close(nt_log2_doubles(nt_splat_doubles(exp2(x)))[1], log2l(exp2(x)),
                     fabsl(log2l(exp2(x))));
        assert_close(nt_atan2_doubles(nt_splat_doubles(y), xs)[1], atan2l(y, x),
                     fabsl(atan2l(y, x)));
        assert_close(nt_turn_doubles(xs).cosine[1], cosl(2 * PI * fmod(x, 1)), 1);
        assert_close(nt_turn_doubles(xs).sine[1], sinl(2 * PI * fmod(x, 1)), fmin(1, 7 * fabs(x)));
    }
}
END_TEST

START_TEST(round_arguments_give_exact_results)
{
    ck_assert(nt_exp2_doubles(nt_splat_doubles(-3))[0] == 0.125);
    ck_assert(nt_log2_doubles(nt_splat_doubles(0.125))[0] == -3);
    ck_assert(nt_atan2_doubles(nt_splat_doubles(0), nt_splat_doubles(0))[0] == 0);
    ck_assert(nt_turn_doubles(nt_splat_doubles(-0.25)).sine[0] == -1);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, each_is_within_a_few_units_in_the_last_place);
    tcase_add_test(tests, round_arguments_give_exact_results);
}
