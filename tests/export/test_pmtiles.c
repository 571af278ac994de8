/* tests/e2e/pmtiles.test.mjs reads whole archives with another program. */
#include "base/file.h"
#include "export/draft.h"
#include "export/pmtiles/reader.h"
#include "export/pmtiles/writer.h"
#include "scratch.h"

#include <stdio.h>
#include <stdlib.h>

#define ARCHIVE "a[1].pmtiles"

enum { FILES = 4 }; /* with its style, the default one and its page */

static nt_error error;

static bool export(const char *query, int min_zoom, int max_zoom)
{
    nt_export request = {
        spec_of_query(query), {NULL, min_zoom, max_zoom, {-180, -85, 180, 85}}, ARCHIVE};
    nt_run_options options = on_threads(2);
    return nt_export_pyramid(&request, &options, &error);
}

static nt_bytes read_archive(void)
{
    nt_bytes bytes;
    ck_assert(nt_read_file(ARCHIVE, 1 << 24, &bytes, &error));
    return bytes;
}

START_TEST(ids_follow_the_hilbert_curve)
{
    static const uint64_t specified[][4] = {{0, 0, 0, 0},
                                            {1, 0, 0, 1},
                                            {1, 0, 1, 2},
                                            {1, 1, 1, 3},
                                            {1, 1, 0, 4},
                                            {2, 0, 0, 5},
                                            {12, 3423, 1763, 19078479}};
    for (size_t i = 0; i < NT_COUNT(specified); i++) {
        const uint64_t *row = specified[i];
        ck_assert_uint_eq(nt_pmtiles_id(&(nt_window){row[0], row[1], row[2]}), row[3]);
    }
    for (uint64_t id = 1; id < UINT64_C(1) << 60; id += id / 16 + 1) {
        const nt_window tile = nt_pmtiles_tile(id), next = nt_pmtiles_tile(id + 1);
        ck_assert_uint_eq(nt_pmtiles_id(&tile), id);
        ck_assert(next.z > tile.z || llabs(next.x - tile.x) + llabs(next.y - tile.y) == 1);
    }
}
END_TEST

START_TEST(leaves_grow_until_the_root_fits)
{
    enum { COUNT = 40000, LIMIT = 50 };
    static const char metadata[] = "{\"query\": \"\"}";
    nt_pmtiles_writer writer;
    ck_assert(nt_pmtiles_begin(&writer, ARCHIVE, nt_format_of(NT_FORMAT_PNG),
                               (nt_pmtiles_extent){0}, &error));
    writer.root_limit = LIMIT;
    for (uint32_t i = 0; i < COUNT; i++) {
        const size_t size = 1 + i * i % 97;
        ck_assert(nt_pmtiles_add(&writer, 2 * i, (nt_bytes){calloc(size, 1), size}, &error));
    }
    ck_assert(
        nt_pmtiles_write_index(&writer, (nt_bytes){(uint8_t *)metadata, strlen(metadata)}, &error));
    ck_assert(nt_pmtiles_end(&writer, true, &error));

    nt_pmtiles_reader reader;
    ck_assert(nt_pmtiles_open(&reader, ARCHIVE, &NT_NO_METADATA, &error));
    ck_assert_uint_le(reader.header.root.size, LIMIT);
    ck_assert_uint_eq(nt_pmtiles_directory_in(&reader.entries).count, COUNT);
    nt_bytes file = read_archive();
    ck_assert_uint_eq(file.size, reader.header.leaves.offset + reader.header.leaves.size);
    free(file.data);
    nt_pmtiles_close(&reader);
}
END_TEST

START_TEST(an_archive_with_leaves_is_read_back_whole)
{
    ck_assert(export("size=2", 0, 6));
    nt_bytes whole = read_archive();
    ck_assert(remove(ARCHIVE) == 0 && export("size=2", 1, 6) && export("size=2", 0, 0));
    nt_bytes extended = read_archive();
    const size_t zoom_of_center = 118; /* which the first run chose */
    extended.data[zoom_of_center] = 0;
    ck_assert(extended.size == whole.size && memcmp(extended.data, whole.data, whole.size) == 0);
    free(whole.data);
    free(extended.data);
}
END_TEST

static void extend(void)
{
    export("size=64", 0, 3);
}

/* The limit lets the 64 new tiles be staged, and stops the archive that must hold them all. */
START_TEST(a_stop_while_packing_loses_nothing)
{
    ck_assert(export("size=64", 0, 4));
    nt_bytes whole = read_archive();
    ck_assert(remove(ARCHIVE) == 0 && export("size=64", 0, 2) && export("size=64", 4, 4));
    nt_bytes old = read_archive();
    if (_i == 0) {
        kill_at_file_size(old.size, extend);
    } else {
        limit_file_size(old.size);
        extend();
        lift_file_size_limit();
        assert_contains(error.detail, ARCHIVE ": File too large");
    }
    assert_file_is(ARCHIVE, old);
    ck_assert_uint_eq(count_matches("*" NT_DRAFT_ENDING), _i == 0);

    ck_assert(export("size=64", 0, 0)); /* which renders nothing */
    assert_file_is(ARCHIVE, whole);
    ck_assert_uint_eq(count_matches("*"), FILES);
    free(whole.data);
    free(old.data);
}
END_TEST

static void assert_refused(nt_bytes file, const char *query, const char *cause)
{
    ck_assert(nt_save_file(ARCHIVE, file, false, &error) && !export(query, 0, 2));
    ck_assert_int_eq(error.fault, NT_FAULT_INPUT);
    assert_contains(error.detail, cause);
    assert_file_is(ARCHIVE, file);
    ck_assert_uint_eq(count_matches("*"), FILES);
}

START_TEST(other_terrain_and_other_files_are_left_alone)
{
    ck_assert(export("size=2", 0, 1));
    nt_bytes file = read_archive();
    assert_refused(file, "size=2&seed=1", "made with other parameters");
    assert_refused(file, "size=2&format=raw", "PMTiles cannot hold format=raw");
    assert_refused((nt_bytes){file.data, file.size - 1}, "size=2", "damaged or cut short");
    assert_refused((nt_bytes){file.data + 1, file.size - 1}, "size=2", "not from a noisetile");

    /* The sections' places, the top bytes of their sizes, and the root directory. */
    static const size_t damaged[] = {8, 23, 24, 39, 55, 63, 71, 140};
    for (size_t i = 0; i < NT_COUNT(damaged); i++) {
        file.data[damaged[i]] ^= 0x40;
        assert_refused(file, "size=2", "damaged or cut short");
        file.data[damaged[i]] ^= 0x40;
    }
    free(file.data);
}
END_TEST

void add_tests(TCase *tests)
{
    use_scratch_folders(tests);
    tcase_add_test(tests, ids_follow_the_hilbert_curve);
    tcase_add_test(tests, leaves_grow_until_the_root_fits);
    tcase_add_test(tests, an_archive_with_leaves_is_read_back_whole);
    tcase_add_loop_test(tests, a_stop_while_packing_loses_nothing, 0, 2);
    tcase_add_test(tests, other_terrain_and_other_files_are_left_alone);
}
