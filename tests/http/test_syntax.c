#include "http/syntax.h"
#include "support/support.h"

typedef struct {
    const char *text;
    bool expected;
} example;

static void check(bool (*predicate)(const char *), const example *examples, size_t count)
{
    for (const example *e = examples; e < examples + count; e++) {
        ck_assert_msg(predicate(e->text) == e->expected, "wrong for: %s",
                      e->text ? e->text : "NULL");
    }
}

static bool matches_ab(const char *header)
{
    return nt_etag_matches(header, "\"ab\"");
}

static bool is_host(const char *text)
{
    return nt_is_host(nt_text_of(text));
}

static bool is_url(const char *text)
{
    nt_text path;
    return nt_split_url(nt_text_of(text), &path);
}

START_TEST(if_none_match)
{
    const example examples[] = {
        {"\"ab\"", true}, {"W/\"ab\"", true}, {"\"x\" , ,\tW/\"ab\" ", true},
        {"*", true},      {"\"AB\"", false},  {"\"abc\"", false},
        {"ab", false},    {"", false},        {NULL, false},
    };
    check(matches_ab, examples, NT_COUNT(examples));
}

START_TEST(accept_encoding)
{
    const example examples[] = {
        {"gzip", true},        {"br, GZIP ; q=0.5", true}, {"*", true},
        {"*;q=0, gzip", true}, {"gzip;q=0.000", false},    {"*, gzip;q=0", false},
        {"gzipped", false},    {"identity", false},        {NULL, false},
    };
    check(nt_accepts_gzip, examples, NT_COUNT(examples));
}

START_TEST(hosts)
{
    const example examples[] = {
        {"a-b_c.example", true},
        {"127.0.0.1:8080", true},
        {"[::ffff:1.2.3.4]:1", true},
        {"", false},
        {":80", false},
        {"a:", false},
        {"a:123456", false},
        {"::1", false},
        {"[::1", false},
        {"[]", false},
        {"a/", false},
        {"a&b", false},
        {"\xc3\xa9", false},
    };
    check(is_host, examples, NT_COUNT(examples));
}

START_TEST(urls)
{
    const example examples[] = {
        {"http://a", true},     {"HTTPS://a:1/b%20c/~d/", true},
        {"a.example", false},   {"ftp://a", false},
        {"http://", false},     {"http://a/?b", false},
        {"http://a/#b", false}, {"http://a/{z}", false},
        {"http://u@a", false},
    };
    check(is_url, examples, NT_COUNT(examples));
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, if_none_match);
    tcase_add_test(tests, accept_encoding);
    tcase_add_test(tests, hosts);
    tcase_add_test(tests, urls);
}
