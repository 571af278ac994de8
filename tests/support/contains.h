/* An assertion on messages, which shows the whole message when it fails. */
#ifndef TESTS_CONTAINS_H
#define TESTS_CONTAINS_H

#include <check.h>
#include <string.h>

#define assert_contains(text, part) \
    ck_assert_msg(strstr(text, part) != NULL, "no <%s> in <%s>", part, text)

#endif
