/* The part of Check that the kernel tests use, for `make test-aarch64`. Check itself would need
 * arm64 packages, which a machine of another kind cannot install without changing its apt. */
#ifndef TESTS_AARCH64_CHECK_H
#define TESTS_AARCH64_CHECK_H

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int passed;
} TCase;

#define START_TEST(name) static void name(int _i)
#define END_TEST

/* Tests run as they are added, and the first failure ends the program. */
#define tcase_add_loop_test(tests, test, first, end)                  \
    for (int turn = (first); turn < (end); turn++, (tests)->passed++) \
    (test)(turn)
#define tcase_add_test(tests, test) tcase_add_loop_test(tests, test, 0, 1)

#define ck_assert_msg(condition, ...)                                                             \
    ((condition) ? (void)0                                                                        \
                 : (fprintf(stderr, "%s:%d: ", __FILE__, __LINE__), fprintf(stderr, __VA_ARGS__), \
                    fputc('\n', stderr), exit(EXIT_FAILURE)))
#define ck_assert(condition) ck_assert_msg(condition, "%s", #condition)
#define ck_assert_int_le(a, b) ck_assert((a) <= (b))
#define ck_assert_double_eq_tol(a, b, tolerance) ck_assert(fabs((a) - (b)) < (tolerance))

#endif
