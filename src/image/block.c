#include "block.h"

#include "huffman.h"

enum { STORED = 0, DYNAMIC = 2 };
enum { END_OF_BLOCK = 256, FIRST_LENGTH = 257 };

/* The alphabet in which a header spells its code lengths. */
enum { REPEAT = 16, FEW_ZEROS = 17, MANY_ZEROS = 18, HEADER_SYMBOLS = 19, HEADER_CODE_LIMIT = 7 };

/* A symbol, and the plain bits that follow its code. */
typedef struct {
    uint16_t symbol;
    uint8_t extra, extra_length;
} word;

static void put_word(nt_bits *bits, const nt_code *codes, word spelled)
{
    nt_bits_put_code(bits, codes[spelled.symbol]);
    nt_bits_put(bits, spelled.extra, spelled.extra_length);
}

size_t nt_block_bound(size_t size)
{
    enum { HEADER_AND_SLACK = 512 };
    return size * NT_MAX_CODE_LENGTH / 8 + HEADER_AND_SLACK;
}

/* Spells the length at `at`, and as many equal ones as it can. Returns how many it covers. */
static size_t spell_lengths(const uint8_t *lengths, size_t at, size_t count, word *spelled)
{
    uint8_t length = lengths[at];
    size_t longest = length == 0 ? 138 : at > 0 && lengths[at - 1] == length ? 6 : 1;
    size_t run = 1;
    while (run < longest && at + run < count && lengths[at + run] == length) {
        run++;
    }
    if (run < 3) {
        *spelled = (word){length, 0, 0};
        return 1;
    }
    *spelled = length != 0 ? (word){REPEAT, (uint8_t)(run - 3), 2}
               : run < 11  ? (word){FEW_ZEROS, (uint8_t)(run - 3), 3}
                           : (word){MANY_ZEROS, (uint8_t)(run - 11), 7};
    return run;
}

/* Starts a block that is not the last. Its one distance, which is 1, has the one-bit code 0. */
static void put_header(nt_bits *bits, const nt_code *codes, size_t symbols)
{
    uint8_t lengths[NT_MAX_SYMBOLS + 1];
    for (size_t symbol = 0; symbol < symbols; symbol++) {
        lengths[symbol] = (uint8_t)nt_code_length(codes[symbol]);
    }
    lengths[symbols] = 1;

    word words[NT_COUNT(lengths)];
    uint32_t counts[HEADER_SYMBOLS] = {0};
    size_t word_count = 0;
    for (size_t at = 0; at <= symbols; word_count++) {
        at += spell_lengths(lengths, at, symbols + 1, &words[word_count]);
        counts[words[word_count].symbol]++;
    }
    nt_code header_codes[HEADER_SYMBOLS];
    nt_huffman_build(counts, HEADER_SYMBOLS, HEADER_CODE_LIMIT, header_codes);

    static const uint8_t order[HEADER_SYMBOLS] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                  11, 4,  12, 3, 13, 2, 14, 1, 15};
    nt_bits_put(bits, DYNAMIC << 1, 3);
    nt_bits_put(bits, symbols - FIRST_LENGTH, 5);
    nt_bits_put(bits, 0, 5);
    nt_bits_put(bits, HEADER_SYMBOLS - 4, 4);
    for (size_t i = 0; i < HEADER_SYMBOLS; i++) {
        nt_bits_put(bits, nt_code_length(header_codes[order[i]]), 3);
    }
    for (size_t i = 0; i < word_count; i++) {
        put_word(bits, header_codes, words[i]);
    }
}

/* ---- Literals ---- */

void nt_literal_codes_build(nt_literal_codes *codes, const uint32_t sample_counts[256])
{
    uint32_t counts[FIRST_LENGTH] = {[END_OF_BLOCK] = 1};
    for (size_t byte = 0; byte < 256; byte++) {
        counts[byte] = 2 * sample_counts[byte] + 1;
    }
    nt_huffman_build(counts, FIRST_LENGTH, NT_MAX_CODE_LENGTH, codes->of);
}

void nt_block_put_literals(nt_bits *bits, const nt_image_kernels *kernels,
                           const nt_literal_codes *codes, const uint8_t *bytes, size_t size)
{
    put_header(bits, codes->of, FIRST_LENGTH);
    kernels->put_literals(bits, codes->of, bytes, size);
    nt_bits_put_code(bits, codes->of[END_OF_BLOCK]);
}

/* ---- Runs ---- */

enum { MIN_MATCH = 3, MAX_MATCH = 258 };

/* How many of the bytes from `next` on repeat the one before it. */
static size_t count_repeats(const uint8_t *next, const uint8_t *end)
{
    const uint8_t *at = next;
    uint64_t eight_copies = next[-1] * (UINT64_MAX / 0xff);
    for (uint64_t eight; end - at >= 8; at += 8) {
        memcpy(&eight, at, sizeof eight);
        if (eight != eight_copies) {
            return (size_t)(at - next) + (size_t)__builtin_ctzll(le64toh(eight ^ eight_copies)) / 8;
        }
    }
    while (at < end && *at == next[-1]) {
        at++;
    }
    return (size_t)(at - next);
}

/* Past the first eight lengths, each doubling has four symbols, and one more extra bit. */
static word spell_match(size_t length)
{
    unsigned excess = (unsigned)length - MIN_MATCH;
    if (length == MAX_MATCH) {
        return (word){NT_MAX_SYMBOLS - 1, 0, 0};
    }
    unsigned extra_length = 29 - (unsigned)__builtin_clz(excess | 4);
    return (word){(uint16_t)(FIRST_LENGTH + 4 * extra_length + (excess >> extra_length)),
                  (uint8_t)(excess % (1U << extra_length)), (uint8_t)extra_length};
}

/* Spells the bytes as literals and as matches at distance 1. Writes the words if there are `codes`,
 * and else counts them. */
static inline void walk_runs(const uint8_t *next, const uint8_t *end, uint32_t *counts,
                             const nt_code *codes, nt_bits *bits)
{
    for (size_t repeats = 0; next < end;) {
        word spelled = {*next, 0, 0};
        if (repeats < MIN_MATCH) {
            repeats = count_repeats(++next, end);
        } else {
            size_t length = repeats < MAX_MATCH ? repeats : MAX_MATCH;
            spelled = spell_match(length);
            spelled.extra_length++; /* the distance's code is one more zero bit */
            next += length;
            repeats -= length;
        }
        if (codes) {
            put_word(bits, codes, spelled);
        } else {
            counts[spelled.symbol]++;
        }
    }
}

void nt_block_put_runs(nt_bits *bits, const uint8_t *bytes, size_t size)
{
    uint32_t counts[NT_MAX_SYMBOLS] = {[END_OF_BLOCK] = 1};
    walk_runs(bytes, bytes + size, counts, NULL, NULL);
    nt_code codes[NT_MAX_SYMBOLS];
    nt_huffman_build(counts, NT_MAX_SYMBOLS, NT_MAX_CODE_LENGTH, codes);
    put_header(bits, codes, NT_MAX_SYMBOLS);
    walk_runs(bytes, bytes + size, NULL, codes, bits);
    nt_bits_put_code(bits, codes[END_OF_BLOCK]);
}

void nt_block_put_end(nt_bits *bits, bool last)
{
    nt_bits_put(bits, STORED << 1 | last, 3);
    nt_bits_align(bits);
    nt_bits_put(bits, 0xffff0000, 32); /* a length of 0, and its complement */
}
