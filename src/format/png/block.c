#include "block.h"

#include "base/common.h"
#include "huffman.h"

enum { STORED = 0, DYNAMIC = 2 };
enum { END_OF_BLOCK = 256, FIRST_LENGTH = 257, DISTANCE_SYMBOLS = 30 };

/* The alphabet in which a header gives its code lengths. */
enum { REPEAT = 16, FEW_ZEROS = 17, MANY_ZEROS = 18, HEADER_SYMBOLS = 19, HEADER_CODE_LIMIT = 7 };

/* A symbol, and the extra bits that follow its code. */
typedef struct {
    uint16_t symbol, extra;
    uint8_t extra_length;
} token;

static inline void put_token(nt_bits *bits, const nt_code *codes, token encoded)
{
    nt_bits_put_code(bits, codes[encoded.symbol]);
    nt_bits_put(bits, encoded.extra, encoded.extra_length);
}

size_t nt_block_bound(size_t size)
{
    enum { HEADER_AND_SLACK = 512 };
    return size * NT_MAX_CODE_LENGTH / 8 + HEADER_AND_SLACK;
}

/* Run-length encodes the code lengths from `at` on, as one token. Returns how many it covers. */
static size_t encode_lengths(const uint8_t *lengths, size_t at, size_t count, token *encoded)
{
    uint8_t length = lengths[at];
    size_t longest = length == 0 ? 138 : at > 0 && lengths[at - 1] == length ? 6 : 1;
    size_t run = 1;
    while (run < longest && at + run < count && lengths[at + run] == length) {
        run++;
    }
    if (run < 3) {
        *encoded = (token){length, 0, 0};
        return 1;
    }
    *encoded = length != 0 ? (token){REPEAT, (uint8_t)(run - 3), 2}
               : run < 11  ? (token){FEW_ZEROS, (uint8_t)(run - 3), 3}
                           : (token){MANY_ZEROS, (uint8_t)(run - 11), 7};
    return run;
}

/* Starts a block that is not the last. In `codes`, those of the distances follow the others. */
static void put_header(nt_bits *bits, const nt_code *codes, size_t symbols, size_t distances)
{
    uint8_t lengths[NT_MAX_SYMBOLS + DISTANCE_SYMBOLS];
    size_t count = symbols + distances;
    for (size_t symbol = 0; symbol < count; symbol++) {
        lengths[symbol] = (uint8_t)nt_code_length(codes[symbol]);
    }
    token tokens[NT_COUNT(lengths)];
    uint32_t counts[HEADER_SYMBOLS] = {0};
    size_t token_count = 0;
    for (size_t at = 0; at < count; token_count++) {
        at += encode_lengths(lengths, at, count, &tokens[token_count]);
        counts[tokens[token_count].symbol]++;
    }
    nt_code header_codes[HEADER_SYMBOLS];
    nt_huffman_build(counts, HEADER_SYMBOLS, HEADER_CODE_LIMIT, header_codes);

    static const uint8_t order[HEADER_SYMBOLS] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                  11, 4,  12, 3, 13, 2, 14, 1, 15};
    nt_bits_put(bits, DYNAMIC << 1, 3);
    nt_bits_put(bits, symbols - FIRST_LENGTH, 5);
    nt_bits_put(bits, distances - 1, 5);
    nt_bits_put(bits, HEADER_SYMBOLS - 4, 4);
    for (size_t i = 0; i < HEADER_SYMBOLS; i++) {
        nt_bits_put(bits, nt_code_length(header_codes[order[i]]), 3);
    }
    for (size_t i = 0; i < token_count; i++) {
        put_token(bits, header_codes, tokens[i]);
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
    codes->of[FIRST_LENGTH] = nt_code_of(0, 1);
}

void nt_block_put_literals(nt_bits *bits, const nt_image_kernels *kernels,
                           const nt_literal_codes *codes, const uint8_t *bytes, size_t size)
{
    put_header(bits, codes->of, FIRST_LENGTH, 1);
    kernels->put_literals(bits, codes->of, bytes, size);
    nt_bits_put_code(bits, codes->of[END_OF_BLOCK]);
}

/* ---- Matches ---- */

/* Lengths and distances are both encoded like floating-point numbers: the symbol gives the place of
 * the highest bit and the `precision` bits after it, and the rest follow as they are. */
static inline token encode_number(unsigned number, unsigned precision, unsigned first_symbol)
{
    unsigned rest = 31 - precision - (unsigned)__builtin_clz(number | 1U << precision);
    return (token){(uint16_t)(first_symbol + (rest << precision) + (number >> rest)),
                   (uint16_t)(number % (1U << rest)), (uint8_t)rest};
}

static inline token encode_length(const nt_match *match)
{
    return match->length == NT_MAX_MATCH ? (token){NT_MAX_SYMBOLS - 1, 0, 0}
                                         : encode_number(match->length - 3U, 2, FIRST_LENGTH);
}

static inline token encode_distance(const nt_match *match)
{
    return encode_number(match->distance - 1U, 1, NT_MAX_SYMBOLS);
}

static const uint8_t *count_bytes(uint32_t *counts, const uint8_t *next, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        counts[next[i]]++;
    }
    return next + size;
}

static void build_match_codes(const nt_match *matches, size_t count, const uint8_t *next,
                              const uint8_t *end, nt_code *codes)
{
    /* A code needs two symbols, whether they are used or not. */
    uint32_t counts[NT_MAX_SYMBOLS + DISTANCE_SYMBOLS] = {
        [END_OF_BLOCK] = 1, [NT_MAX_SYMBOLS] = 1, 1};
    for (const nt_match *match = matches; match < matches + count; match++) {
        next = count_bytes(counts, next, match->literals) + match->length;
        counts[encode_length(match).symbol]++;
        counts[encode_distance(match).symbol]++;
    }
    count_bytes(counts, next, (size_t)(end - next));
    nt_huffman_build(counts, NT_MAX_SYMBOLS, NT_MAX_CODE_LENGTH, codes);
    nt_huffman_build(counts + NT_MAX_SYMBOLS, DISTANCE_SYMBOLS, NT_MAX_CODE_LENGTH,
                     codes + NT_MAX_SYMBOLS);
}

void nt_block_put_matches(nt_bits *bits, const nt_image_kernels *kernels, const nt_match *matches,
                          size_t count, const uint8_t *bytes, size_t size)
{
    const uint8_t *end = bytes + size;
    nt_code codes[NT_MAX_SYMBOLS + DISTANCE_SYMBOLS];
    build_match_codes(matches, count, bytes, end, codes);
    put_header(bits, codes, NT_MAX_SYMBOLS, DISTANCE_SYMBOLS);
    for (const nt_match *match = matches; match < matches + count; match++) {
        kernels->put_literals(bits, codes, bytes, match->literals);
        put_token(bits, codes, encode_length(match));
        put_token(bits, codes, encode_distance(match));
        bytes += match->literals + match->length;
    }
    kernels->put_literals(bits, codes, bytes, (size_t)(end - bytes));
    nt_bits_put_code(bits, codes[END_OF_BLOCK]);
}

void nt_block_put_end(nt_bits *bits, bool last)
{
    nt_bits_put(bits, STORED << 1 | last, 3);
    nt_bits_align(bits);
    nt_bits_put(bits, 0xffff0000, 32); /* a length of 0, and its complement */
}
