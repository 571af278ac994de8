#include "survey.h"

enum {
    SPAN = 128,
    SAMPLE_SIZE = 128 * SPAN,
    GLANCE_SIZE = 32 * SPAN,
    KEY_SIZE = 6,    /* shorter matches seldom pay */
    MATCH_BITS = 16, /* about what one costs */
    HASH_BITS = 12,
};

static const uint64_t golden_ratio = 0x9e3779b97f4a7c15; /* its fraction, times 2^64 */

/* Steps of the golden ratio spread any number of spans evenly, and never fall in with the rows. */
static size_t gather(const uint8_t *bytes, size_t size, uint8_t *sample)
{
    if (size <= SAMPLE_SIZE) {
        memcpy(sample, bytes, size);
        return size;
    }
    for (size_t span = 0; span < SAMPLE_SIZE / SPAN; span++) {
        uint64_t fraction = (span + 1) * golden_ratio >> 40;
        memcpy(sample + span * SPAN, bytes + (fraction * (size - SPAN) >> 24), SPAN);
    }
    return SAMPLE_SIZE;
}

static uint64_t key_at(const uint8_t *bytes)
{
    uint64_t eight;
    memcpy(&eight, bytes, sizeof eight);
    return le64toh(eight) & (UINT64_MAX >> (64 - 8 * KEY_SIZE));
}

/* The bits saved by a greedy search that takes each match worth more than it costs. */
static size_t probe_matches(const uint8_t *sample, size_t size, const nt_code *codes)
{
    uint16_t latest[1 << HASH_BITS] = {0};
    size_t saved = 0;
    for (size_t at = 1; at + sizeof(uint64_t) <= size; at++) {
        uint64_t key = key_at(sample + at);
        uint16_t *slot = &latest[key * golden_ratio >> (64 - HASH_BITS)];
        size_t earlier = *slot;
        *slot = (uint16_t)at;
        if (key_at(sample + earlier) == key) {
            size_t bits = 0;
            for (; at < size && sample[at] == sample[earlier]; at++, earlier++) {
                bits += nt_code_length(codes[sample[at]]);
            }
            saved += bits > MATCH_BITS ? bits - MATCH_BITS : 0;
        }
    }
    return saved;
}

/* Plain noise shows itself in a glance at the sample's start. */
static double match_saving(const nt_png_survey *survey, const uint8_t *sample, size_t size)
{
    size_t glance = size < GLANCE_SIZE ? size : GLANCE_SIZE;
    double saved = (double)probe_matches(sample, glance, survey->codes.of) / (double)glance;
    if (saved > 0.003 * survey->literal_bits) {
        saved = (double)probe_matches(sample, size, survey->codes.of) / (double)size;
    }
    return saved / survey->literal_bits;
}

void nt_png_survey_take(nt_png_survey *survey, const uint8_t *bytes, size_t size)
{
    uint8_t sample[SAMPLE_SIZE];
    size_t sampled = gather(bytes, size, sample);
    uint32_t counts[256] = {0};
    for (size_t i = 0; i < sampled; i++) {
        counts[sample[i]]++;
    }
    nt_literal_codes_build(&survey->codes, counts);
    size_t bits = 0;
    for (size_t byte = 0; byte < 256; byte++) {
        bits += counts[byte] * nt_code_length(survey->codes.of[byte]);
    }
    survey->zeros = counts[0] / (double)sampled;
    survey->literal_bits = (double)bits / (double)sampled;
    survey->match_saving = match_saving(survey, sample, sampled);
}
