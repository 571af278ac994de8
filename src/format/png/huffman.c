#include "huffman.h"

/* Lists the symbols that occur, rarest first, by a radix sort. Returns how many there are. */
static size_t sort_symbols(const uint32_t *counts, size_t symbols, uint16_t *order)
{
    enum { DIGIT_BITS = 6, DIGITS = 1 << DIGIT_BITS };
    size_t used = 0;
    uint32_t all_bits = 0;
    for (size_t symbol = 0; symbol < symbols; symbol++) {
        order[used] = (uint16_t)symbol;
        used += counts[symbol] != 0;
        all_bits |= counts[symbol];
    }
    for (unsigned shift = 0; (uint64_t)all_bits >> shift != 0; shift += DIGIT_BITS) {
        uint16_t starts[DIGITS + 1] = {0};
        uint16_t unsorted[NT_MAX_SYMBOLS];
        for (size_t i = 0; i < used; i++) {
            unsorted[i] = order[i];
            starts[(counts[order[i]] >> shift) % DIGITS + 1]++;
        }
        for (size_t digit = 1; digit < DIGITS; digit++) {
            starts[digit] += starts[digit - 1];
        }
        for (size_t i = 0; i < used; i++) {
            order[starts[(counts[unsorted[i]] >> shift) % DIGITS]++] = unsorted[i];
        }
    }
    return used;
}

/* Builds Huffman's tree, and counts the leaves at each depth, taking deeper ones as at `limit`.
 * Branches are made in order of weight, so the lightest node heads one of two queues. */
static void count_depths(const uint32_t *counts, const uint16_t *order, size_t leaves,
                         unsigned limit, unsigned *at_depth)
{
    uint32_t weights[2 * NT_MAX_SYMBOLS] = {0};
    uint16_t parents[2 * NT_MAX_SYMBOLS] = {0};
    for (size_t leaf = 0; leaf < leaves; leaf++) {
        weights[leaf] = counts[order[leaf]];
    }
    size_t root = 2 * leaves - 2;
    for (size_t made = leaves, leaf = 0, branch = leaves; made <= root; made++) {
        for (int side = 0; side < 2; side++) {
            bool take_leaf = leaf < leaves && (branch == made || weights[leaf] <= weights[branch]);
            size_t child = take_leaf ? leaf++ : branch++;
            weights[made] += weights[child];
            parents[child] = (uint16_t)made;
        }
    }
    uint8_t depths[2 * NT_MAX_SYMBOLS] = {0};
    for (size_t node = root; node-- > 0;) {
        depths[node] = (uint8_t)(depths[parents[node]] + (depths[parents[node]] < limit));
        at_depth[depths[node]] += node < leaves;
    }
}

/* Leaves that were raised to the limit overfill the tree. Each step here frees one place at the
 * limit: a shallower leaf moves down a level, and takes a leaf from the limit as its sibling. */
static void fit_depths(unsigned limit, unsigned *at_depth)
{
    unsigned places = 0;
    for (unsigned depth = 1; depth <= limit; depth++) {
        places += at_depth[depth] << (limit - depth);
    }
    for (; places > 1U << limit; places--) {
        unsigned depth = limit - 1;
        while (at_depth[depth] == 0) {
            depth--;
        }
        at_depth[depth]--;
        at_depth[depth + 1] += 2;
        at_depth[limit]--;
    }
}

static unsigned reverse_16_bits(unsigned bits)
{
    bits = (bits & 0x5555) << 1 | (bits >> 1 & 0x5555);
    bits = (bits & 0x3333) << 2 | (bits >> 2 & 0x3333);
    bits = (bits & 0x0f0f) << 4 | (bits >> 4 & 0x0f0f);
    return (bits & 0x00ff) << 8 | bits >> 8;
}

void nt_huffman_build(const uint32_t *counts, size_t symbols, unsigned limit, nt_code *codes)
{
    uint16_t order[NT_MAX_SYMBOLS] = {0};
    unsigned at_depth[NT_MAX_CODE_LENGTH + 1] = {0};
    size_t used = sort_symbols(counts, symbols, order);
    count_depths(counts, order, used, limit, at_depth);
    fit_depths(limit, at_depth);

    uint8_t lengths[NT_MAX_SYMBOLS] = {0};
    unsigned next_code[NT_MAX_CODE_LENGTH + 1] = {0};
    for (unsigned length = 1; length <= limit; length++) {
        next_code[length] = (next_code[length - 1] + at_depth[length - 1]) << 1;
        for (unsigned i = 0; i < at_depth[length]; i++) {
            lengths[order[--used]] = (uint8_t)length;
        }
    }
    /* A code is sent from its highest bit, so the stream holds it reversed. */
    for (size_t symbol = 0; symbol < symbols; symbol++) {
        unsigned length = lengths[symbol];
        codes[symbol] = nt_code_of(reverse_16_bits(next_code[length]++) >> (16 - length), length);
    }
}
