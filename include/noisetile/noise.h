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

enum { NT_OCTAVES_AUTO = 0, NT_MAX_ERODED_OCTAVES = 12 };

/* `auto` shows an octave in full if a cell spans this many pixels, and not at all at half that. */
enum { NT_FULL_CELL_PIXELS = 4 };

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
    /* Only world files set the rest. */
    double rounding;     /* 0..1: how far the crease of a ridged or billow octave is rounded off */
    int64_t max_octaves; /* ends `auto` after this many, unless it is 0 */
    double taper;        /* each octave's gain is this share less than the last's; needs an end */
    bool eroded;         /* octaves past the second are gullies; nt_fractal_check has its rules */
} nt_fractal;

/* A displacement of position by smooth noise. */
typedef struct {
    double distance; /* the farthest that a point moves, in world units */
    double frequency;
    int64_t octaves; /* 1..NT_MAX_WARP_OCTAVES, each half as large as the last */
} nt_warp;

enum { NT_MAX_WARP_OCTAVES = 8 };

/* What the lattice points hold depends on this alone. */
typedef struct {
    int64_t seed;
    uint64_t stream; /* tells apart the fractals of one seed */
    double time;
    int64_t loop;
} nt_source;

/* ---- Estimates, for limits and shading ---- */

typedef struct {
    int octaves;
    double top_frequency; /* of the finest octave in use, or 0 */
    double slope_bound;   /* per world unit */
    double typical_slope; /* root mean square, roughly */
} nt_estimate;

/* Both leave out any warp of the space. `resolution` is pixels per world unit on the ground. */
nt_estimate nt_fractal_estimate(const nt_fractal *fractal, double resolution);
nt_estimate nt_warp_estimate(const nt_warp *warp);

/* ---- Sampling ----
 *
 * Noise is made in square blocks of pixels, whose places in the world are fixed by the pixel pitch.
 * So whatever is decided for a block holds for every tile that overlaps it. */

enum { NT_BLOCK = 64, NT_BLOCK_CENTRE = NT_BLOCK / 2 };

/* Rows from `first` up to, but not including, `end`. */
typedef struct {
    int first, end;
} nt_rows;

typedef struct {
    nt_surface surface;
    double centre[2][2]; /* u and v of pixel (32, 32), each as the sum of two doubles */
    double resolution;   /* pixels per unit of u */
    nt_rows rows;        /* the ones wanted */
    bool slopes;         /* whether derivatives are wanted */
} nt_block;

/* A number for each pixel of a block, row by row. The spare row is the noise module's own. */
typedef struct {
    _Alignas(64) float at[(NT_BLOCK + 1) * NT_BLOCK];
} nt_plane;

/* Values, then their derivatives along u and v. */
typedef struct {
    nt_plane planes[3];
} nt_samples;

/* Where a block's pixels lie in the space that the noise fills. */
typedef struct nt_patch nt_patch;

nt_patch *nt_patch_create(nt_isa isa); /* NULL without memory; free() it */
void nt_patch_place(nt_patch *patch, const nt_block *block);
void nt_patch_warp(nt_patch *warped, nt_patch *patch, const nt_warp *warp, nt_repeat repeat,
                   const nt_source *source);

/* Working memory for one fractal at a time. */
typedef struct {
    nt_plane sum[4], octave[4]; /* values, then derivatives along x, y and z */
} nt_fractal_scratch;

/* Samples the fractal, less its own warp, and maps h = 0 and h = 1 to the ends of `range`. */
void nt_fractal_sample(const nt_fractal *fractal, const nt_source *source, const double range[2],
                       nt_patch *patch, nt_fractal_scratch *scratch, nt_samples *out);

/* cos(latitude) at `v` on the sphere, and 1 on the plane: ground length per unit of u or v. */
double nt_ground_scale(nt_surface surface, double v);

#endif
