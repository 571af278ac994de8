#include "base/buffer.h"
#include "base/gzip.h"
#include "support/contains.h"
#include "support/support.h"

#include <stdlib.h>

static nt_error error;

START_TEST(numbers_are_written_lowest_byte_first)
{
    nt_buffer buffer = {0};
    nt_append_little_endian(&buffer, 0x0a0b0c, 2);
    nt_append_varint(&buffer, 127);
    nt_append_varint(&buffer, 300);
    nt_append_varint(&buffer, UINT64_MAX);
    nt_bytes bytes;
    ck_assert(nt_buffer_finish(&buffer, &bytes, &error));
    ck_assert_uint_eq(bytes.size, 15);
    ck_assert_mem_eq(bytes.data, "\x0c\x0b\x7f\xac\x02\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01",
                     15);
    free(bytes.data);
}
END_TEST

START_TEST(gzip_reads_back_unless_it_is_damaged_or_too_large)
{
    nt_bytes packed, plain;
    ck_assert(nt_gzip((nt_bytes){(uint8_t *)"terrain", 7}, &packed, &error));
    ck_assert(nt_gunzip(packed, 7, &plain, &error));
    ck_assert_str_eq((char *)plain.data, "terrain");
    free(plain.data);

    ck_assert(!nt_gunzip(packed, 6, &plain, &error));
    assert_contains(error.detail, "more than 6 bytes");
    packed.data[packed.size - 10] ^= 1;
    ck_assert(!nt_gunzip(packed, 7, &plain, &error));
    assert_contains(error.detail, "damaged");
    ck_assert(!nt_gunzip((nt_bytes){packed.data, 2}, 7, &plain, &error));
    free(packed.data);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, numbers_are_written_lowest_byte_first);
    tcase_add_test(tests, gzip_reads_back_unless_it_is_damaged_or_too_large);
}
