#include "service/service.h"
#include "support/support.h"

#define CGROUPS "tests/service/cgroups/"

START_TEST(the_cpu_limit_follows_the_quota_rounded_up)
{
    size_t all = nt_cpu_limit(CGROUPS "none");
    ck_assert_uint_eq(nt_cpu_limit(CGROUPS "v2-half"), 1);
    ck_assert_uint_eq(nt_cpu_limit(CGROUPS "v2-over-one"), all < 2 ? all : 2);
    ck_assert_uint_eq(nt_cpu_limit(CGROUPS "v2-unlimited"), all);
    ck_assert_uint_eq(nt_cpu_limit(CGROUPS "v1-one"), 1);
    ck_assert_uint_eq(nt_cpu_limit(CGROUPS "v1-unlimited"), all);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_cpu_limit_follows_the_quota_rounded_up);
}
