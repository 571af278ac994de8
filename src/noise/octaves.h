/* A fractal's octaves: how many, how strong, and what each averages. */
#ifndef NOISETILE_NOISE_OCTAVES_H
#define NOISETILE_NOISE_OCTAVES_H

#include "types.h"

typedef struct {
    int index;
    double frequency;
    double amplitude; /* those of all octaves add up to 1 */
    double gain;      /* to the next */
} nt_term;

nt_term nt_first_term(const nt_fractal *fractal);
nt_term nt_next_term(const nt_fractal *fractal, nt_term term);

/* How much of the octave shows at this resolution, from 0 to 1. After a 0, none does. */
double nt_term_fade(const nt_fractal *fractal, nt_term term, double resolution);

/* The share of value noise in each octave. */
double nt_value_share(const nt_fractal *fractal);

/* The mean of one octave, after any folding. */
double nt_octave_mean(const nt_fractal *fractal, int dimensions);

#endif
