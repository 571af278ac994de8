/* A host program's locale changes nothing that is read or written. Turkish has a decimal comma, and
 * its "I" is not the capital of "i". */
#include "base/json.h"
#include "base/number.h"
#include "describe/describe.h"
#include "support/contains.h"
#include "support/query.h"
#include "support/support.h"

#include <ctype.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

static void assert_host_is_turkish(void)
{
    char half[8];
    snprintf(half, sizeof half, "%g", 0.5);
    ck_assert_str_eq(half, "0,5");
    ck_assert_int_ne(tolower('I'), 'i');
}

static void make_host_turkish(void)
{
    setenv("LOCPATH", LOCALES, true);
    ck_assert_msg(setlocale(LC_ALL, "tr_TR"), "make has not built the locale in " LOCALES);
    assert_host_is_turkish();
}

START_TEST(numbers_have_a_decimal_point)
{
    make_host_turkish();
    double number;
    ck_assert(nt_number_parse(nt_text_of("2.5"), &number) && number == 2.5);
    ck_assert_str_eq(NT_NUMBER(1 / 3.0), "0.3333333333333333");
    nt_error error;
    nt_refuse(&error, NULL, "%.1f", 2.5);
    ck_assert_str_eq(error.detail, "2.5");
    assert_host_is_turkish();
}
END_TEST

START_TEST(json_keys_that_differ_in_case_alone_are_the_same)
{
    make_host_turkish();
    nt_error error;
    ck_assert_ptr_null(nt_json_parse(nt_text_of("{\"gain\": 0.5, \"GAIN\": 0.5}"), &error));
    assert_contains(error.detail, "given twice");
}
END_TEST

/* Everything from the world files on is done afresh, in the current locale. */
static char *describe(const nt_document *document, const char *query)
{
    nt_error error;
    nt_catalog *catalog = nt_catalog_load("tests/locale/worlds", &error);
    ck_assert_msg(catalog, "%s", error.detail);
    nt_limits limits = nt_no_limits(catalog);
    limits.pass_through = "api_key";
    nt_renderer *renderer = nt_renderer_create(nt_isa_best());
    argument_list list = split_query(query);
    nt_document_request request;
    nt_bytes text;
    ck_assert_msg(nt_document_parse(&request, document, list.items, list.count, &limits,
                                    "https://maps.example", &error) &&
                      nt_describe(&request, renderer, &text, &error),
                  "%s: %s", query, error.detail);
    nt_renderer_destroy(renderer);
    nt_catalog_release(catalog);
    return (char *)text.data;
}

static const struct {
    const nt_document *document;
    const char *query;
} requests[] = {
    {&nt_worlds_document, ""},
    {&nt_meta_document, "GAIN=0.3333333333333333&TYPE=SIMPLEX&size=8&API_KEY=1"},
    {&nt_meta_document, "world=ISLE&world=isle&layer=RELIEF&size=8"},
    {&nt_meta_document, "world=earth&range=0.5,4000.5&size=8"}, /* a warning, with numbers */
    {&nt_point_document, "world=ISLANDS&lon=10.5&lat=-20.25"},
    {&nt_tilejson_document, "world=earth&layer=TERRARIUM&precision=0.5"},
    {&nt_style_document, "world=earth&time=0.5"},
    {&nt_gdal_document, "elevation=-0.5,100.25"},
};

START_TEST(documents_are_as_in_the_c_locale)
{
    setlocale(LC_ALL, "C");
    char *expected = describe(requests[_i].document, requests[_i].query);
    make_host_turkish();
    char *found = describe(requests[_i].document, requests[_i].query);
    ck_assert_msg(strcmp(found, expected) == 0, "%.1000s", found);
    assert_host_is_turkish();
    free(found);
    free(expected);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, numbers_have_a_decimal_point);
    tcase_add_test(tests, json_keys_that_differ_in_case_alone_are_the_same);
    tcase_add_loop_test(tests, documents_are_as_in_the_c_locale, 0, NT_COUNT(requests));
}
