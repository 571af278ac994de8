#include "estimate.h"

enum {
    SPAN = 128, /* the sample is made of runs of this many bytes */
    TRIAL_SIZE = NT_PNG_SAMPLE_SIZE / 4,
    KEY_SIZE = 6,    /* shorter matches seldom pay */
    MATCH_BITS = 16, /* about what a match costs: its length and its distance */
    HASH_BITS = 12,
};

static const uint64_t golden_ratio = 0x9e3779b97f4a7c15; /* its fraction, times 2^64 */

/* Spans start at multiples of the golden ratio, modulo 1. So the first few are already spread over
 * the whole image, and no row length puts them all in one column. Returns the sample's size. */
static size_t take_sample(const uint8_t *bytes, size_t size, uint8_t *sample)
{
    if (size <= NT_PNG_SAMPLE_SIZE) {
        memcpy(sample, bytes, size);
        return size;
    }
    for (size_t span = 0; span < NT_PNG_SAMPLE_SIZE / SPAN; span++) {
        uint64_t fraction = (span + 1) * golden_ratio >> 40;
        memcpy(sample + span * SPAN, bytes + (fraction * (size - SPAN) >> 24), SPAN);
    }
    return NT_PNG_SAMPLE_SIZE;
}

static uint64_t key_at(const uint8_t *bytes)
{
    uint64_t eight;
    memcpy(&eight, bytes, sizeof eight);
    return le64toh(eight) & (UINT64_MAX >> (64 - 8 * KEY_SIZE));
}

/* The bits saved by a greedy search that takes each match worth more than it costs, counting those
 * of up to `longest` bytes. */
static size_t search(const uint8_t *sample, size_t size, const nt_code *codes, size_t longest)
{
    uint16_t latest[1 << HASH_BITS] = {0};
    size_t saved = 0;
    for (size_t at = 1; at + sizeof(uint64_t) <= size; at++) {
        uint64_t key = key_at(sample + at);
        uint16_t *slot = &latest[key * golden_ratio >> (64 - HASH_BITS)];
        size_t earlier = *slot;
        *slot = (uint16_t)at;
        if (key_at(sample + earlier) == key) {
            const size_t start = at;
            size_t bits = 0;
            for (; at < size && sample[at] == sample[earlier]; at++, earlier++) {
                bits += nt_code_length(codes[sample[at]]);
            }
            saved += bits > MATCH_BITS && at - start <= longest ? bits - MATCH_BITS : 0;
        }
    }
    return saved;
}

void nt_png_estimate_init(nt_png_estimate *estimate, const uint8_t *residuals, size_t size)
{
    size_t sampled = estimate->size = take_sample(residuals, size, estimate->sample);
    uint32_t counts[256] = {0};
    for (size_t i = 0; i < sampled; i++) {
        counts[estimate->sample[i]]++;
    }
    nt_literal_codes_build(&estimate->codes, counts);
    size_t bits = 0;
    for (size_t byte = 0; byte < 256; byte++) {
        bits += counts[byte] * nt_code_length(estimate->codes.of[byte]);
    }
    estimate->zeros = counts[0] / (double)sampled;
    estimate->literal_bits = (double)bits / (double)sampled;
}

double nt_png_estimate_match_saving(const nt_png_estimate *estimate, size_t longest)
{
    const uint8_t *sample = estimate->sample;
    /* Noise, the commonest case, is spared most of the search. */
    if (estimate->size > TRIAL_SIZE &&
        search(sample, TRIAL_SIZE, estimate->codes.of, SIZE_MAX) == 0) {
        return 0;
    }
    size_t saved = search(sample, estimate->size, estimate->codes.of, longest);
    return (double)saved / (estimate->literal_bits * (double)estimate->size);
}
