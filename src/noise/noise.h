/* Fractal noise with analytic derivatives. docs/maths.md has the formulas. */
#ifndef NOISETILE_NOISE_NOISE_H
#define NOISETILE_NOISE_NOISE_H

#include "geo/ground_points.h"
#include "geo/projection.h"
#include "simd/block.h"
#include "simd/isa.h"

typedef enum { NT_VALUE, NT_PERLIN, NT_SIMPLEX, NT_CELLULAR } nt_noise_type;
typedef enum { NT_CELL_NEAREST, NT_CELL_EDGE, NT_CELL_ID } nt_cell_measure;
typedef enum { NT_STEP, NT_LINEAR, NT_SMOOTH, NT_SMOOTHER } nt_smoothing;
typedef enum { NT_GRADIENTS_UNIT, NT_GRADIENTS_VARIED } nt_gradients;
typedef enum { NT_FBM, NT_RIDGED, NT_BILLOW, NT_HYBRID } nt_shape;
typedef enum { NT_REPEAT_NONE, NT_REPEAT_X, NT_REPEAT_XY } nt_repeat;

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
    double value_mix;       /* 0..1: the share of value noise mixed in; Perlin and simplex only */
    nt_cell_measure cell;   /* cellular only */
    nt_shape shape;
    double warp; /* in cells of the first octave */
    nt_repeat repeat;
    /* Only world files set the rest. */
    double rounding;     /* 0..1: how far the crease of a ridged or billow octave is rounded off */
    int64_t max_octaves; /* ends `auto` after this many, unless it is 0 */
    double taper;        /* the gain shrinks by this share per octave; needs an octave count */
    bool eroded;         /* octaves past the second cut gullies; see nt_fractal_check */
    /* For plain noise, which close up is so flat that rounding would show; see fractal.c. */
    bool uses_tangents;
} nt_fractal;

/* A displacement of position by smooth noise. */
typedef struct {
    double distance; /* the farthest that a point moves, in world units */
    double frequency;
    int64_t octaves; /* 1..NT_MAX_WARP_OCTAVES, each half as large as the last */
} nt_warp;

enum { NT_MAX_WARP_OCTAVES = 8 };

/* A warp's octaves count down from this, which keeps their random streams apart from a fractal's.
 */
enum { NT_FIRST_WARP_INDEX = -1 };

/* All that the random numbers at lattice points depend on. */
typedef struct {
    int64_t seed;
    uint64_t stream; /* tells apart the fractals of one seed */
    double time;
    int64_t loop; /* the period of time, or 0 */
} nt_source;

/* ---- Estimates, for limits and shading ---- */

typedef struct {
    int octaves;
    double top_frequency; /* of the finest octave in use, or 0 */
    double slope_bound;   /* per world unit */
    double typical_slope; /* root mean square, roughly */
} nt_noise_estimate;

/* Neither counts the warps or transforms that the positions went through before. `detail` is in
 * pixels per world unit on the ground. */
nt_noise_estimate nt_fractal_estimate(const nt_fractal *fractal, double detail);
nt_noise_estimate nt_warp_estimate(const nt_warp *warp);

/* ---- Sampling ----
 *
 * Noise is computed in square blocks of pixels. Blocks lie on a grid that depends only on the pixel
 * pitch, so every tile that overlaps a block gets the same bits from it. */

typedef struct {
    const nt_projection *projection;
    double centre[2][2]; /* u and v of pixel (32, 32), each as the sum of two doubles */
    double resolution;   /* pixels per unit of u */
    double detail;       /* the resolution whose octaves `auto` shows; usually the same */
    nt_span rows;        /* the rows to compute */
    bool slopes;         /* whether derivatives are wanted */
    nt_span columns;     /* the ones that will be used; noise computes them all */
    /* NULL on the map's own grid. Else where the pixels lie, and the axes that derivatives are
     * taken along. On the plane they count from `centre`; `detail` is per world unit on the ground,
     * at the equator if it follows latitude; and `resolution` is the pixels to a world unit, at
     * least. */
    const nt_ground_points *points;
} nt_block;

/* Where a block's pixels lie in the space that the noise fills. */
typedef struct nt_block_positions nt_block_positions;

nt_block_positions *nt_positions_create(nt_isa isa); /* NULL without memory; free() it */
void nt_positions_place(nt_block_positions *positions, const nt_block *block);

/* Warps and transforms chain in any order. Each result is a separate object that refers to `from`,
 * which must not be set again while the result is in use. */
void nt_positions_warp(nt_block_positions *warped, nt_block_positions *from, const nt_warp *warp,
                       nt_repeat repeat, const nt_source *source);

/* position' = matrix * position + shift, in world units. The plane uses the first two axes. */
typedef struct {
    double matrix[3][3], shift[3];
    double stretch; /* the matrix's largest singular value; above 0 */
} nt_affine;

/* Divides the level of detail by `stretch`, so that `auto` octaves neither alias nor blur. */
void nt_positions_transform(nt_block_positions *moved, nt_block_positions *from,
                            const nt_affine *map);

/* Working memory for one fractal at a time. */
typedef struct {
    nt_channel sum[4], octave[4]; /* values, then derivatives along x, y and z */
} nt_fractal_scratch;

/* Samples the fractal, and maps heights 0 and 1 to the ends of `range`. It ignores `fractal->warp`,
 * which the caller applies to `positions` first. */
void nt_fractal_sample(const nt_fractal *fractal, const nt_source *source, const double range[2],
                       nt_block_positions *positions, nt_fractal_scratch *scratch, nt_samples *out);

#endif
