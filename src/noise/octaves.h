/* A fractal's octaves: how many, how strong, and what each averages. */
#ifndef NOISETILE_NOISE_OCTAVES_H
#define NOISETILE_NOISE_OCTAVES_H

#include "types.h"

typedef struct {
    int index;
    double frequency;
    double amplitude; /* those of all octaves add up to 1 */
    double gain;      /* to the next */
} nt_octave;

nt_octave nt_first_octave(const nt_fractal *fractal);
nt_octave nt_next_octave(const nt_fractal *fractal, nt_octave octave);

/* How much of the octave shows at this resolution, from 0 to 1. After a 0, none does. */
double nt_octave_fade(const nt_fractal *fractal, nt_octave octave, double detail);

/* The share of value noise in each octave. */
double nt_value_share(const nt_fractal *fractal);

/* The mean of one octave, after any folding. */
double nt_octave_mean(const nt_fractal *fractal, int dimensions);

#endif
