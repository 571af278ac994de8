#include "base/error.h"
#include "base/number.h"
#include "support/support.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

START_TEST(printable_text_is_one_line_of_utf8)
{
    static const char *const cases[][2] = {
        {"plain é € 😀", "plain é € 😀"},
        {"a\r\nb\x1b\x7f", "a\\x0d\\x0ab\\x1b\\x7f"},
        {"\xc2\x85", "\\xc2\\x85"},                   /* the "next line" control */
        {"\xc0\xaf", "\\xc0\\xaf"},                   /* overlong */
        {"\xed\xa0\x80", "\\xed\\xa0\\x80"},          /* a surrogate */
        {"\xf4\x90\x80\x80", "\\xf4\\x90\\x80\\x80"}, /* past U+10FFFF */
        {"caf\xe9", "caf\\xe9"},
    };
    for (size_t i = 0; i < NT_COUNT(cases); i++) {
        char out[64];
        ck_assert_str_eq(nt_text_printable(nt_text_of(cases[i][0]), out, sizeof out), cases[i][1]);
    }
    char small[6];
    ck_assert_str_eq(nt_text_printable(nt_text_of("€€"), small, sizeof small), "€");
    ck_assert_str_eq(nt_text_printable((nt_text){"a\0b", 3}, small, sizeof small), "a\\x00");
}
END_TEST

START_TEST(words_compare_in_any_case_and_to_their_end)
{
    ck_assert(nt_text_is(nt_text_of("SeEd"), "seed"));
    ck_assert(!nt_text_is(nt_text_of("see"), "seed"));
    ck_assert(!nt_text_is(nt_text_of("seeds"), "seed"));
    ck_assert(!nt_text_is((nt_text){"seed\0", 5}, "seed"));
    ck_assert(nt_text_is(nt_text_trim(nt_text_of(" \tseed\r\n")), "seed"));
}
END_TEST

START_TEST(a_writer_counts_what_does_not_fit)
{
    char out[6];
    nt_writer writer = nt_writer_on(out, sizeof out);
    nt_write(&writer, "abc");
    nt_write(&writer, "defg");
    nt_write(&writer, "h");
    ck_assert_str_eq(out, "abcde");
    ck_assert_uint_eq(writer.length, 8);
}
END_TEST

static const char *suggest(const char *typed)
{
    static const char *const names[] = {"x", "seed", "size", "octaves", "frequency", "lacunarity"};
    nt_suggestion suggestion = {.typed = nt_text_of(typed)};
    for (size_t i = 0; i < NT_COUNT(names); i++) {
        nt_suggestion_offer(&suggestion, names[i]);
    }
    return suggestion.nearest != NULL ? suggestion.nearest : "nothing";
}

START_TEST(suggestions_are_near_or_absent)
{
    ck_assert_str_eq(suggest("octave"), "octaves");
    ck_assert_str_eq(suggest("SEDE"), "seed");
    ck_assert_str_eq(suggest("szie"), "size");
    ck_assert_str_eq(suggest("freq"), "frequency");
    ck_assert_str_eq(suggest("banana"), "nothing");
    ck_assert_str_eq(suggest("q"), "nothing");
    ck_assert_str_eq(suggest("step"), "nothing"); /* only half of it is as in "seed" */
}
END_TEST

START_TEST(only_decimal_numbers_parse)
{
    static const char *const bad[] = {"",    " ",   "nan", "inf", "0x10", "1e999", "1,5",
                                      "1 2", "--1", ".",   "1e",  "1f",   "١"};
    double number;
    for (size_t i = 0; i < NT_COUNT(bad); i++) {
        ck_assert_msg(!nt_number_parse(nt_text_of(bad[i]), &number), "%s", bad[i]);
    }
    ck_assert(!nt_number_parse((nt_text){"1\0", 2}, &number));
    ck_assert(nt_number_parse(nt_text_of(" +.5E1 "), &number) && number == 5);
    ck_assert(nt_number_parse(nt_text_of("-0"), &number) && !signbit(number));
}
END_TEST

START_TEST(numbers_format_as_people_write_them)
{
    static const char *const texts[] = {"0",     "-1",           "0.5",
                                        "-0.05", "0.0009765625", "999999999999999",
                                        "1e-20", "1667721.5",    "0.30000000000000004"};
    for (size_t i = 0; i < NT_COUNT(texts); i++) {
        char out[NT_NUMBER_SIZE];
        ck_assert_str_eq(nt_number_format(strtod(texts[i], NULL), out), texts[i]);
    }
}
END_TEST

START_TEST(every_number_reads_back)
{
    uint64_t state = 1;
    for (int i = 0; i < 50000; i++) {
        uint64_t bits = random_bits(&state);
        double number;
        memcpy(&number, &bits, sizeof number);
        if (i % 2 == 0 || !isfinite(number)) {
            double digits = round(random_number(&state, -1, 1) * pow(10, i / 2 % 17));
            number = digits / pow(10, (double)random_integer(&state, 0, 12));
        }
        double back;
        if (!nt_number_parse(nt_text_of(NT_NUMBER(number)), &back) || back != number) {
            ck_abort_msg("%a became %s", number, NT_NUMBER(number));
        }
    }
}
END_TEST

START_TEST(errors_stay_one_line_and_keep_their_cause)
{
    nt_error error;
    ck_assert(!nt_refuse(&error, "a\nb", "bad %s", "x\ny\xff"));
    ck_assert_str_eq(error.parameter, "a\\x0ab");
    nt_fail_within(&error, "file %d", 1);
    ck_assert_str_eq(error.detail, "file 1: bad x\\x0ay\\xff");
    ck_assert_int_eq(error.fault, NT_FAULT_INPUT);

    errno = ENOSPC;
    ck_assert(!nt_fail_errno(&error, "cannot write %2000s", "a long path"));
    ck_assert_ptr_nonnull(strstr(error.detail, ": No space left on device"));
    ck_assert_int_eq(error.fault, NT_FAULT_SYSTEM);
    ck_assert_str_eq(error.parameter, "");
}
END_TEST

START_TEST(a_log_entry_is_one_line)
{
    FILE *terminal = stderr;
    char *logged;
    size_t size;
    stderr = open_memstream(&logged, &size);
    nt_log("GET %s", "/a\nforged");
    fclose(stderr);
    stderr = terminal;
    ck_assert_str_eq(logged, "GET /a\\x0aforged\n");
    free(logged);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, printable_text_is_one_line_of_utf8);
    tcase_add_test(tests, words_compare_in_any_case_and_to_their_end);
    tcase_add_test(tests, a_writer_counts_what_does_not_fit);
    tcase_add_test(tests, suggestions_are_near_or_absent);
    tcase_add_test(tests, only_decimal_numbers_parse);
    tcase_add_test(tests, numbers_format_as_people_write_them);
    tcase_add_test(tests, every_number_reads_back);
    tcase_add_test(tests, errors_stay_one_line_and_keep_their_cause);
    tcase_add_test(tests, a_log_entry_is_one_line);
}
