#include "base/file.h"
#include "support/support.h"
#include "web/web.h"

#include <libdeflate.h>
#include <stdlib.h>

static const struct {
    const char *path, *file, *type;
} served[] = {
    {"/", "src/web/page/index.html", "text/html; charset=utf-8"},
    {"/assets/main.js", "src/web/page/main.js", "text/javascript; charset=utf-8"},
    {"/assets/base.css", "src/web/page/base.css", "text/css; charset=utf-8"},
    {"/assets/icon.svg", "src/web/page/icon.svg", "image/svg+xml"},
    {"/assets/maplibre-gl.mjs", "src/web/node_modules/maplibre-gl/dist/maplibre-gl.mjs",
     "text/javascript; charset=utf-8"},
};

static const char *const absent[] = {
    "", "/assets/", "/main.js", "/assets/index.html", "/assets/main.js/", "/assets/../package.json",
};

static void assert_inflates_to(nt_text gzip, nt_bytes expected)
{
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    void *plain = malloc(expected.size);
    ck_assert_int_eq(
        libdeflate_gzip_decompress(inflater, gzip.data, gzip.size, plain, expected.size, NULL),
        LIBDEFLATE_SUCCESS);
    ck_assert_mem_eq(plain, expected.data, expected.size);
    free(plain);
    libdeflate_free_decompressor(inflater);
}

START_TEST(both_forms_hold_the_file)
{
    const nt_web_asset *asset = nt_web_find(served[_i].path);
    nt_bytes file;
    nt_error error;
    ck_assert(nt_read_file(served[_i].file, 1 << 24, &file, &error));
    ck_assert_ptr_nonnull(asset);
    ck_assert_str_eq(asset->content_type, served[_i].type);
    ck_assert_uint_eq(asset->plain.bytes.size, file.size);
    ck_assert_mem_eq(asset->plain.bytes.data, file.data, file.size);
    assert_inflates_to(asset->gzip.bytes, file);
    ck_assert_str_ne(asset->plain.etag, asset->gzip.etag);
    free(file.data);
}
END_TEST

START_TEST(other_paths_find_nothing)
{
    ck_assert_ptr_null(nt_web_find(absent[_i]));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, both_forms_hold_the_file, 0, NT_COUNT(served));
    tcase_add_loop_test(tests, other_paths_find_nothing, 0, NT_COUNT(absent));
}
