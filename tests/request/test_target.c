#include "request/target.h"
#include "support/support.h"

#include <string.h>

static void assert_text(nt_text text, const char *expected, size_t size)
{
    ck_assert_uint_eq(text.size, size);
    ck_assert_mem_eq(text.data, expected, size);
}

#define ASSERT_TEXT(text, literal) assert_text(text, literal, sizeof(literal) - 1)

START_TEST(splits_before_it_unescapes)
{
    nt_target target;
    ck_assert(nt_target_parse(&target, "/a+%3f%40?k%3D=1%262+3=4&&bare&nul=%00%fF&k%3D="));
    ck_assert_str_eq(target.path.data, "/a+?@");
    ck_assert_uint_eq(target.count, 4);
    ASSERT_TEXT(target.arguments[0].name, "k=");
    ASSERT_TEXT(target.arguments[0].value, "1&2 3=4");
    ck_assert_ptr_null(target.arguments[1].value.data);
    ASSERT_TEXT(target.arguments[2].value, "\0\xff");
    ASSERT_TEXT(target.arguments[3].value, "");
}

START_TEST(keeps_broken_escapes)
{
    nt_target target;
    ck_assert(nt_target_parse(&target, "/%4?a=%&b=%g1%4"));
    ASSERT_TEXT(target.path, "/%4");
    ASSERT_TEXT(target.arguments[0].value, "%");
    ASSERT_TEXT(target.arguments[1].value, "%g1%4");
}

START_TEST(takes_the_longest_target_and_no_more)
{
    char text[NT_MAX_TARGET_SIZE + 2] = "";
    nt_target target;
    memset(text, '/', NT_MAX_TARGET_SIZE);
    ck_assert(nt_target_parse(&target, text));
    ck_assert_uint_eq(target.path.size, NT_MAX_TARGET_SIZE);
    text[NT_MAX_TARGET_SIZE] = '/';
    ck_assert(!nt_target_parse(&target, text));
    ck_assert_uint_eq(target.path.size, 0);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, splits_before_it_unescapes);
    tcase_add_test(tests, keeps_broken_escapes);
    tcase_add_test(tests, takes_the_longest_target_and_no_more);
}
