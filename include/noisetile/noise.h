/* Fractal noise with analytic derivatives. docs/maths.md has the formulas. */
#ifndef NOISETILE_NOISE_H
#define NOISETILE_NOISE_H

#include <noisetile/base.h>

typedef enum { NT_VALUE, NT_PERLIN, NT_SIMPLEX, NT_CELLULAR } nt_noise_type;
typedef enum { NT_STEP, NT_LINEAR, NT_SMOOTH, NT_SMOOTHER } nt_smoothing;
typedef enum { NT_GRADIENTS_UNIT, NT_GRADIENTS_VARIED } nt_gradients;
typedef enum { NT_FBM, NT_RIDGED, NT_BILLOW, NT_HYBRID } nt_shape;
typedef enum { NT_REPEAT_NONE, NT_REPEAT_X, NT_REPEAT_XY } nt_repeat;
typedef enum { NT_PLANE, NT_SPHERE } nt_surface;

enum { NT_OCTAVES_AUTO = 0 };

typedef struct {
    nt_noise_type type;
    double frequency;
    int64_t octaves;
    double lacunarity;
    double gain;
    nt_smoothing smoothing;
    nt_gradients gradients; /* Perlin and simplex only */
    double value_mix;       /* likewise */
    nt_shape shape;
    double warp;
    nt_repeat repeat;
    /* Only world files set these two. */
    double rounding; /* 0..1: how far the crease of a ridged or billow octave is rounded off */
    double cascade;  /* 0..1: how far each octave is confined to the high ground of the last */
} nt_fractal;

/* A displacement of position by smooth noise. */
typedef struct {
    double distance; /* the farthest that a point moves, in world units */
    double frequency;
    int64_t octaves; /* 1..NT_MAX_WARP_OCTAVES, each half as large as the last */
} nt_warp;

enum { NT_MAX_WARP_OCTAVES = 8 };

#endif
