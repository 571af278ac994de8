/* What a sample of an image's residuals says of how to compress them. */
#ifndef NOISETILE_FORMAT_PNG_SURVEY_H
#define NOISETILE_FORMAT_PNG_SURVEY_H

#include "block.h"

typedef struct {
    nt_literal_codes codes;
    double zeros;        /* their share of the bytes */
    double literal_bits; /* for each byte, in `codes` */
    double match_saving; /* the share of those bits that matches would save; it errs low */
} nt_png_survey;

/* Reads at most 16 kB, however many bytes there are. There must be one. */
void nt_png_survey_take(nt_png_survey *survey, const uint8_t *bytes, size_t size);

#endif
