#include "app/settings.h"
#include "base/file.h"
#include "support/support.h"

#include <cJSON.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define WORDS(...) ((char *[]){__VA_ARGS__, NULL})
#define NONE ((char *[]){NULL})

static nt_settings settings;
static nt_error error;

static bool load(char **flags, char **environment)
{
    int count = 0;
    while (flags[count]) {
        count++;
    }
    return nt_settings_load(&settings, count, flags, environment, &error);
}

/* The path of a file that holds `text`, until the next call. */
static char *file_of(const char *text)
{
    static char path[32];
    int fd = memfd_create("settings", 0);
    ck_assert_int_eq(write(fd, text, strlen(text)), strlen(text));
    snprintf(path, sizeof path, "/proc/self/fd/%d", fd);
    return path;
}

static bool load_file(const char *text)
{
    return load(WORDS("--config", file_of(text)), NONE);
}

static void assert_refused(bool loaded, const char *message)
{
    ck_assert_msg(!loaded, "accepted, instead of: %s", message);
    ck_assert_msg(strstr(error.detail, message), "\"%s\" lacks \"%s\"", error.detail, message);
}

START_TEST(flags_beat_the_environment_which_beats_the_file)
{
    char config[64];
    snprintf(config, sizeof config, "NOISETILE_CONFIG=%s",
             file_of("\xef\xbb\xbf{\"port\": 1,\r\n\"queue\": 1, \"cache_mb\": 1}\r\n"));
    ck_assert(load(WORDS("--port", "3"), WORDS(config, "NOISETILE_PORT=2", "NOISETILE_QUEUE=2",
                                               "NOISETILE_CACHE_MB=", "PORT=x", "NOISETILE=x")));
    ck_assert_int_eq(settings.http.port, 3);
    ck_assert_int_eq(settings.service.queue, 2);
    ck_assert_int_eq(settings.service.cache_mb, 1);
    ck_assert_int_eq(settings.http.max_size, 2049);
}

START_TEST(flags_have_their_usual_forms)
{
    ck_assert(load(WORDS("--access-log", "--cache_mb=7", "--trust-forwarded", "no", "--port", "1",
                         "--port=2", "--public-url=http://a/b=c"),
                   WORDS("NOISETILE_TRUST_FORWARDED=1")));
    ck_assert(settings.http.access_log && !settings.http.trust_forwarded);
    ck_assert(settings.service.cache_mb == 7 && settings.http.port == 2);
    ck_assert_str_eq(settings.http.public_url, "http://a/b=c");
}

START_TEST(a_kubernetes_service_of_the_same_name_is_not_a_setting)
{
    ck_assert(
        load(NONE,
             WORDS("NOISETILE_PORT=tcp://10.0.0.7:80", "NOISETILE_SERVICE_PORT=80",
                   "NOISETILE_SERVICE_HOST=10.0.0.7", "NOISETILE_SERVICE_PORT_HTTP=80",
                   "NOISETILE_PORT_80_TCP=tcp://10.0.0.7:80", "NOISETILE_PORT_80_TCP_ADDR=10.0.0.7",
                   "NOISETILE_CACHE_PORT=tcp://10.0.0.8:80", "NOISETILE_WORLDS=/MY_SERVICE_PORT")));
    ck_assert_int_eq(settings.http.port, 8080);
    ck_assert_str_eq(settings.worlds, "/MY_SERVICE_PORT");
    assert_refused(load(NONE, WORDS("NOISETILE_PORT=http://a")), "port must be");
}

START_TEST(an_empty_list_is_not_the_default)
{
    ck_assert(load_file("{\"cors_origins\": [], \"pass_through\": [\"a\", \"b\"]}"));
    ck_assert_str_eq(settings.http.cors_origins, "none");
    ck_assert_str_eq(settings.http.pass_through, "a b");
}

START_TEST(refusals_name_the_cause)
{
    assert_refused(load(WORDS("--port"), NONE), "--port needs a value");
    assert_refused(load(WORDS("--worlds", "--port", "1"), NONE), "--worlds needs a value");
    assert_refused(load(WORDS("8080"), NONE), "\"8080\" is not a flag");
    assert_refused(load(WORDS("--threads", "0"), NONE), "threads must be a whole number from 1");
    assert_refused(load(WORDS("--public-url", "a.example"), NONE), "public_url must be http://");
    assert_refused(load(WORDS("--cors-origins", "http://a/"), NONE), "not \"http://a/\"");
    assert_refused(load(WORDS("--pass-through", "key,Seed"), NONE), "seed is a parameter");
    assert_refused(load(NONE, WORDS("NOISETILE_PROT=1")), "NOISETILE_PROT: unknown setting");
    assert_refused(load_file("{\"cache_bm\": 1}"), "unknown setting \"cache_bm\"");
    assert_refused(load_file("{\n\"port\": 1\n\"queue\": 2}"), "line 3");
    assert_refused(load_file("{\"cache_mb\": 1, \"cache-mb\": 2}"), "cache_mb is given twice");
    assert_refused(load_file("{\"port\": 1e999}"), "port");
    assert_refused(load_file("{\"pass_through\": [1]}"), "each item of pass_through");
    assert_refused(load_file("{\"config\": \"a\"}"), "config cannot be set");
    assert_refused(load_file("[]"), "one JSON object");
}

START_TEST(the_example_file_has_every_key_at_its_default)
{
    ck_assert(load(NONE, NONE));
    nt_settings defaults = settings;
    nt_bytes text;
    ck_assert(load(WORDS("--config", "config/settings.json"), NONE));
    ck_assert(nt_read_file(settings.config, 1 << 20, &text, &error));
    cJSON *example = cJSON_Parse((char *)text.data);
    for (const nt_option *row = nt_setting_table; row < nt_setting_table + nt_setting_count;
         row++) {
        ck_assert_msg(strcmp(row->name, "config") == 0 ||
                          (cJSON_HasObjectItem(example, row->name) &&
                           memcmp((char *)&settings + row->offset, (char *)&defaults + row->offset,
                                  nt_option_size(row)) == 0),
                      "config/settings.json lacks the default of %s", row->name);
    }
    cJSON_Delete(example);
    free(text.data);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, flags_beat_the_environment_which_beats_the_file);
    tcase_add_test(tests, flags_have_their_usual_forms);
    tcase_add_test(tests, a_kubernetes_service_of_the_same_name_is_not_a_setting);
    tcase_add_test(tests, an_empty_list_is_not_the_default);
    tcase_add_test(tests, refusals_name_the_cause);
    tcase_add_test(tests, the_example_file_has_every_key_at_its_default);
}
