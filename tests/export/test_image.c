#include "base/file.h"
#include "export/draft.h"
#include "scratch.h"
#include "support/libpng.h"

#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static nt_error error;
static nt_height_stats stats;

static bool export_image(const char *query, const char *path, size_t threads)
{
    nt_spec spec = spec_of_query(query);
    nt_run_options options = on_threads(threads);
    return nt_export_image(&spec, path, &options, &stats, &error);
}

/* 70 threads thin the bands. */
static const size_t thread_counts[] = {1, 3, 70};

START_TEST(a_raw_file_is_the_served_tile)
{
    static const char *const queries[] = {"format=raw&size=1", "format=raw&size=257&edge=shared",
                                          "format=raw&size=700&layer=normal&depth=32&octaves=3",
                                          "format=raw&size=130&world=earth&z=3&x=2&y=5"};
    for (size_t i = 0; i < NT_COUNT(queries); i++) {
        nt_spec spec = spec_of_query(queries[i]);
        nt_bytes expected = served_tile(&spec);
        ck_assert(export_image(queries[i], "land.raw", thread_counts[_i]));
        assert_file_is("land.raw", expected);
        free(expected.data);
    }
    ck_assert_uint_eq(count_matches("*"), 1);
}
END_TEST

START_TEST(a_png_holds_the_served_pixels)
{
    static const char *const queries[] = {"size=1", "size=505&type=simplex", "size=200&z=22",
                                          "size=129&layer=normal&depth=16"};
    for (size_t i = 0; i < NT_COUNT(queries); i++) {
        nt_spec spec = spec_of_query(queries[i]);
        nt_bytes files[2] = {served_tile(&spec)};
        ck_assert(export_image(queries[i], "land.png", thread_counts[_i]));
        ck_assert(nt_read_file("land.png", 1 << 20, &files[1], &error));
        nt_image_shape shapes[2];
        uint8_t *pixels[] = {libpng_read(files[0], &shapes[0]), libpng_read(files[1], &shapes[1])};
        ck_assert_mem_eq(&shapes[0], &shapes[1], sizeof shapes[0]);
        ck_assert(memcmp(pixels[0], pixels[1], nt_image_row_size(shapes) * shapes->height) == 0);
        for (size_t side = 0; side < 2; side++) {
            free(files[side].data);
            free(pixels[side]);
        }
    }
}
END_TEST

/* tests/e2e/geotiff.test.mjs reads the pixels and the tags. */
START_TEST(a_small_tiff_starts_the_served_one)
{
    static const char *const queries[] = {
        "format=tiff&size=1", "format=tiff&size=250x90&layer=normal&depth=32&face=py&world=earth"};
    for (size_t i = 0; i < NT_COUNT(queries); i++) {
        nt_spec spec = spec_of_query(queries[i]);
        nt_bytes served = served_tile(&spec);
        ck_assert(export_image(queries[i], "land.tif", 2));
        assert_file_is("land.tif", (nt_bytes){served.data, served.size - NT_TAIL_SIZE});
        free(served.data);
    }
}
END_TEST

/* Those of a TIFF's overviews must not count. */
START_TEST(the_statistics_cover_every_band)
{
    const char *query = "format=raw&depth=32&size=300&frequency=1";
    nt_spec spec = spec_of_query(query);
    nt_bytes file = served_tile(&spec);
    nt_height_stats expected = {1, 0, 0};
    for (const float *h = (float *)file.data; h < (float *)(file.data + file.size); h++) {
        expected =
            (nt_height_stats){fmin(expected.min, *h), fmax(expected.max, *h), expected.sum + *h};
    }
    ck_assert(export_image(_i == 0 ? query : "format=tiff&size=300&frequency=1", "/dev/null", 3));
    ck_assert_double_eq_tol(stats.min, expected.min, 1e-7);
    ck_assert_double_eq_tol(stats.max, expected.max, 1e-7);
    ck_assert_double_eq_tol(stats.sum / expected.sum, 1, 1e-5);
    free(file.data);
}
END_TEST

START_TEST(a_full_disk_keeps_the_old_file_and_leaves_no_other)
{
    write_text("land.png", "the old one");
    limit_file_size(_i == 2 ? 100 : 100000); /* the last, within a TIFF's directories */
    bool written = export_image(_i == 0 ? "size=600" : "size=600&format=tiff", "land.png", 3);
    lift_file_size_limit();
    ck_assert(!written);
    ck_assert_str_eq(strstr(error.detail, "land.png"), "land.png: File too large");
    assert_file_says("land.png", "the old one");
    ck_assert_uint_eq(count_matches("*"), 1);
}
END_TEST

static void write_land(void)
{
    export_image("size=600", "land.png", 3);
}

START_TEST(a_kill_keeps_the_old_file)
{
    write_text("land.png", "the old one");
    kill_at_file_size(100000, write_land);
    assert_file_says("land.png", "the old one");
}
END_TEST

START_TEST(a_link_and_the_permissions_survive)
{
    write_text("private.raw", "the old one");
    ck_assert(chmod("private.raw", 0600) == 0 && symlink("private.raw", "link.raw") == 0);
    ck_assert(export_image("size=8&format=raw", "link.raw", 1));
    struct stat link, target;
    ck_assert(lstat("link.raw", &link) == 0 && lstat("private.raw", &target) == 0);
    ck_assert(S_ISLNK(link.st_mode));
    ck_assert_int_eq(target.st_size, 8 * 8 * 2);
    ck_assert_int_eq(target.st_mode & ACCESSPERMS, 0600);
}
END_TEST

/* Only root can give the old file away. For anyone else it stays their own. */
START_TEST(the_owner_survives)
{
    uid_t user = geteuid() == 0 ? 1234 : geteuid();
    gid_t group = geteuid() == 0 ? 5678 : getegid();
    write_text("land.raw", "the old one");
    ck_assert_int_eq(chown("land.raw", user, group), 0);
    ck_assert(export_image("size=8&format=raw", "land.raw", 1));
    struct stat file;
    ck_assert_int_eq(stat("land.raw", &file), 0);
    ck_assert(file.st_uid == user && file.st_gid == group && file.st_size == 128);
}
END_TEST

START_TEST(two_writers_with_one_process_id_do_not_mix)
{
    nt_draft first, second;
    ck_assert(nt_draft_open(&first, "land", &error) && nt_draft_open(&second, "land", &error));
    ck_assert(nt_draft_write(&first, (nt_bytes){(uint8_t *)"the first", 9}, &error));
    ck_assert(nt_draft_write(&second, (nt_bytes){(uint8_t *)"second", 6}, &error));
    ck_assert(nt_draft_close(&first, true, &error));
    assert_file_says("land", "the first");
    ck_assert(nt_draft_close(&second, true, &error));
    assert_file_says("land", "second");
}
END_TEST

START_TEST(a_path_that_cannot_be_written_is_named_with_its_cause)
{
    ck_assert(!export_image("size=8", "missing/land.png", 1));
    ck_assert_str_eq(error.detail, "cannot write missing/land.png: No such file or directory");
    ck_assert(!export_image("size=8", ".", 1));
    ck_assert_str_eq(error.detail, "cannot write .: Is a directory");
    ck_assert(!export_image("size=300&format=raw", "/dev/full", 3));
    ck_assert_str_eq(error.detail, "cannot write /dev/full: No space left on device");
}
END_TEST

void add_tests(TCase *tests)
{
    use_scratch_folders(tests);
    tcase_add_loop_test(tests, a_raw_file_is_the_served_tile, 0, NT_COUNT(thread_counts));
    tcase_add_loop_test(tests, a_png_holds_the_served_pixels, 0, NT_COUNT(thread_counts));
    tcase_add_test(tests, a_small_tiff_starts_the_served_one);
    tcase_add_loop_test(tests, the_statistics_cover_every_band, 0, 2);
    tcase_add_loop_test(tests, a_full_disk_keeps_the_old_file_and_leaves_no_other, 0, 3);
    tcase_add_test(tests, a_kill_keeps_the_old_file);
    tcase_add_test(tests, a_link_and_the_permissions_survive);
    tcase_add_test(tests, the_owner_survives);
    tcase_add_test(tests, two_writers_with_one_process_id_do_not_mix);
    tcase_add_test(tests, a_path_that_cannot_be_written_is_named_with_its_cause);
}
