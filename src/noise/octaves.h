/* A fractal's octaves: their number, frequencies, amplitudes and means. */
#ifndef NOISETILE_NOISE_OCTAVES_H
#define NOISETILE_NOISE_OCTAVES_H

#include "types.h"

typedef struct {
    int index;
    double frequency;
    double amplitude; /* those of all octaves add up to 1 */
    double gain;      /* the next octave's amplitude over this one's */
} nt_octave;

nt_octave nt_first_octave(const nt_fractal *fractal);
nt_octave nt_next_octave(const nt_fractal *fractal, nt_octave octave);

/* How much of the octave shows at a level of detail, from 0 to 1. If 0, no later octave shows. */
double nt_octave_fade(const nt_fractal *fractal, nt_octave octave, double detail);

/* That of `auto`, before it is cut to lie from 0 to 1. It gains 1 as the detail doubles. */
double nt_octave_ramp(nt_octave octave, double detail);

/* The share of value noise in each octave. */
double nt_value_share(const nt_fractal *fractal);

/* The mean of one octave, after any folding. */
double nt_octave_mean(const nt_fractal *fractal, int dimensions);

#endif
