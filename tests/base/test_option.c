#include "base/file.h"
#include "base/json.h"
#include "base/option.h"
#include "support/contains.h"
#include "support/support.h"

#include <cJSON.h>
#include <stdlib.h>

typedef struct {
    int64_t count;
    double share, ends[2];
    int mode;
    bool quiet;
    char label[9];
} record;

static const nt_choice count_words[] = {{"auto", 0}, {0}};
static const nt_choice modes[] = {{"slow", 1},  {"1", 1},   {"fast", 2},
                                  {"quick", 2}, {"off", 3}, {0}};
static const nt_option table[] = {
    {"count", "number", NT_OPTION_INTEGER, 1, 32, count_words, "auto", "", offsetof(record, count)},
    {"share", NULL, NT_OPTION_NUMBER, 0, 1, NULL, "0.5", "", offsetof(record, share)},
    {"ends", NULL, NT_OPTION_PAIR, -9, 9, NULL, "0,1", "", offsetof(record, ends)},
    {"mode", NULL, NT_OPTION_CHOICE, 0, 0, modes, "fast", "", offsetof(record, mode)},
    {"quiet", NULL, NT_OPTION_SWITCH, 0, 0, NULL, "false", "", offsetof(record, quiet)},
    {"label", NULL, NT_OPTION_TEXT, 0, 8, NULL, "", "", offsetof(record, label)},
};

static const nt_option *named(const char *name)
{
    return nt_option_find(table, NT_COUNT(table), nt_text_of(name), "option", NULL);
}

/* An option's name, what is given, and its canonical form or the refusal. */
typedef const char *const example[3];

static void check_outcome(example row, bool ok, const record *values, const nt_error *error)
{
    char text[64];
    if (ok) {
        nt_option_format(named(row[0]), values, text, sizeof text);
        ck_assert_str_eq(text, row[2]);
    } else {
        ck_assert_str_eq(error->detail, row[2]);
        ck_assert_str_eq(error->parameter, row[0]);
    }
}

static example typed[] = {
    {"count", " 3.0 ", "3"},
    {"count", "1e1", "10"},
    {"count", "AUTO", "auto"},
    {"count", "", "auto"},
    {"count", "0", "count must be a whole number from 1 to 32, or auto, not \"0\""},
    {"count", "1.5", "count must be a whole number from 1 to 32, or auto, not \"1.5\""},
    {"share", ".60", "0.6"},
    {"share", "-0", "0"},
    {"share", "0,5", "share must be a number from 0 to 1, not \"0,5\""},
    {"ends", " -1 , 2.50", "-1,2.5"},
    {"ends", "1", "ends must be two numbers, a,b, each from -9 to 9, not \"1\""},
    {"ends", "1,2,3", "ends must be two numbers, a,b, each from -9 to 9, not \"1,2,3\""},
    {"mode", "Quick", "fast"},
    {"mode", "1.0", "slow"},
    {"mode", "f\nast", "mode must be slow, fast or off, not \"f\\x0aast\""},
    {"quiet", "YES", "true"},
    {"quiet", "2", "quiet must be true or false, not \"2\""},
    {"label", " Ab cdefg ", "Ab cdefg"},
    {"label", "123456789",
     "label must be one line of text, at most 8 bytes long, not \"123456789\""},
    {"label", "a\rb", "label must be one line of text, at most 8 bytes long, not \"a\\x0db\""},
};

START_TEST(values_read_as_people_type_them)
{
    record values = {0};
    nt_error error;
    bool ok = nt_option_parse(named(typed[_i][0]), nt_text_of(typed[_i][1]), &values, &error);
    check_outcome(typed[_i], ok, &values, &error);
}
END_TEST

static example from_json[] = {
    {"count", "7", "7"},
    {"count", "\"auto\"", "auto"},
    {"count", "true", "count must be a whole number from 1 to 32, or auto, not true"},
    {"share", "0.30000000000000004", "0.30000000000000004"},
    {"share", "1e999", "share must be a number from 0 to 1, not \"inf\""},
    {"share", "null", "share must be a number from 0 to 1, not null"},
    {"ends", "[-1, 2]", "-1,2"},
    {"ends", "[1]", "ends must be two numbers, a,b, each from -9 to 9, not this list"},
    {"mode", "1", "slow"},
    {"quiet", "true", "true"},
    {"label", "5", "label must be one line of text, at most 8 bytes long, not a number"},
};

START_TEST(json_values_obey_the_same_rules)
{
    record values = {0};
    nt_error error;
    cJSON *json = nt_json_parse(nt_text_of(from_json[_i][1]), &error);
    bool ok = nt_option_read_json(named(from_json[_i][0]), json, &values, &error);
    check_outcome(from_json[_i], ok, &values, &error);
    cJSON_Delete(json);
}
END_TEST

START_TEST(defaults_become_json)
{
    record values;
    nt_option_set_defaults(table, NT_COUNT(table), &values);
    cJSON *all = cJSON_CreateArray();
    for (size_t i = 0; i < NT_COUNT(table); i++) {
        cJSON_AddItemToArray(all, nt_option_to_json(&table[i], &values));
    }
    char *text = cJSON_PrintUnformatted(all);
    ck_assert_str_eq(text, "[\"auto\",0.5,[0,1],\"fast\",false,\"\"]");
    free(text);
    cJSON_Delete(all);
}
END_TEST

START_TEST(an_unknown_name_gets_a_suggestion_or_the_list)
{
    nt_error error;
    ck_assert_ptr_eq(named(" NUMBER "), &table[0]);
    ck_assert_ptr_null(nt_option_find(table, NT_COUNT(table), nt_text_of("shar"), "flag", &error));
    ck_assert_str_eq(error.detail, "unknown flag \"shar\"; did you mean \"share\"?");
    ck_assert_str_eq(error.parameter, "shar");
    nt_option_find(table, NT_COUNT(table), nt_text_of("xyzzy"), "flag", &error);
    assert_contains(error.detail, "count, share, ends, mode, quiet, label");
}
END_TEST

static const char *const bad_json[][2] = {
    {"", "line 1: the JSON ends too soon"},
    {"{\r\n\"a\": 1,\r\n\"b\": oops\r\n}", "line 3: JSON syntax error near: oops"},
    {"{\n\"a\": 1,\n}", "line 2: JSON syntax error: a comma after the last item"},
    {"[[1,\n2, ]]", "line 2: JSON syntax error: a comma after the last item"},
    {"{}\n{}", "line 2: JSON syntax error"},
    {"{\"a\": {\"b\": 1, \"B\": 2}}", "is given twice"},
    {"{\"a\": [{\"b\": 1, \"b\": 2}]}", "a: \"b\" is given twice"},
    {"{\n\"a\": \"caf\xe9\"}", "line 2: this is not UTF-8"},
    {"\xff\xfe{", "line 1: this is not UTF-8"},
    {"[\"a\\u0000b\"]", "cannot hold \\u0000"},
};

START_TEST(bad_json_is_refused_by_cause)
{
    nt_error error;
    ck_assert_ptr_null(nt_json_parse(nt_text_of(bad_json[_i][0]), &error));
    nt_fail_in_file(&error, "file");
    assert_contains(error.detail, bad_json[_i][1]);
}
END_TEST

START_TEST(json_reads_as_windows_saves_it)
{
    nt_error error;
    cJSON *json =
        nt_json_parse(nt_text_of("\xef\xbb\xbf{\r\n\"a\": \"\\\\u0000\"\r\n}\r\n"), &error);
    ck_assert_str_eq(cJSON_GetStringValue(cJSON_GetObjectItem(json, "a")), "\\u0000");
    cJSON_Delete(json);
}
END_TEST

START_TEST(files_are_read_up_to_a_limit)
{
    nt_error error;
    nt_bytes contents;
    ck_assert(nt_read_file(__FILE__, 1 << 20, &contents, &error));
    size_t size = contents.size;
    ck_assert_uint_eq(strlen((char *)contents.data), size);
    free(contents.data);
    ck_assert(nt_read_file(__FILE__, size, &contents, &error));
    free(contents.data);

    ck_assert(!nt_read_file(__FILE__, size - 1, &contents, &error));
    assert_contains(error.detail, "is larger than");
    ck_assert(!nt_read_file("tests", 10, &contents, &error));
    ck_assert_str_eq(error.detail, "cannot read tests: Is a directory");
    ck_assert(!nt_read_file("tests/none", 10, &contents, &error));
    ck_assert_str_eq(error.detail, "cannot open tests/none: No such file or directory");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, values_read_as_people_type_them, 0, NT_COUNT(typed));
    tcase_add_loop_test(tests, json_values_obey_the_same_rules, 0, NT_COUNT(from_json));
    tcase_add_test(tests, defaults_become_json);
    tcase_add_test(tests, an_unknown_name_gets_a_suggestion_or_the_list);
    tcase_add_loop_test(tests, bad_json_is_refused_by_cause, 0, NT_COUNT(bad_json));
    tcase_add_test(tests, json_reads_as_windows_saves_it);
    tcase_add_test(tests, files_are_read_up_to_a_limit);
}
