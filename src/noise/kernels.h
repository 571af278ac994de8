/* The vectorised parts of the module. Each exists once for every instruction set. */
#ifndef NOISETILE_NOISE_KERNELS_H
#define NOISETILE_NOISE_KERNELS_H

#include "octave_lattice.h"

/* Adds one octave, times the frame's amplitude, to `sums`: values, then the patch's axes. */
typedef void (*nt_kernel)(const nt_octave_lattice *lattice, const nt_block_positions *positions,
                          nt_span rows, nt_channel *sums);

/* For any patch that is filled. */
NT_DECLARE_PER_ISA(nt_kernel, nt_value_points);
NT_DECLARE_PER_ISA(nt_kernel, nt_perlin_points);
NT_DECLARE_PER_ISA(nt_kernel, nt_simplex_points);
NT_DECLARE_PER_ISA(nt_kernel, nt_cellular_points);

/* For a regular patch, and cells of a pixel or more. */
NT_DECLARE_PER_ISA(nt_kernel, nt_value_grid);
NT_DECLARE_PER_ISA(nt_kernel, nt_perlin_grid);

/* For a regular patch, cells of NT_SIMPLEX_GRID_PIXELS or more, no repeat and no step. */
NT_DECLARE_PER_ISA(nt_kernel, nt_simplex_grid);
enum { NT_SIMPLEX_GRID_PIXELS = 4 };

/* How an octave that is not simply added joins the sum. */
typedef struct {
    nt_shape shape;
    float rounding;
    float mean;             /* of the folded octave */
    float amplitude;        /* before any fading */
    float amplitude_so_far; /* of the octaves before */
    float row_fades[NT_BLOCK];
} nt_folding;

typedef struct {
    /* Adds the polynomial through the planes' knots to the rows wanted. */
    void (*interpolate_knots)(const nt_block_positions *positions, nt_channel *channels);
    /* Adds `octave` to `sum`. */
    void (*fold)(const nt_folding *folding, const nt_block_positions *positions,
                 nt_fractal_scratch *scratch);
    /* Turns the sum, about the mean `level`, into samples with slopes along u and v. */
    void (*finish)(const nt_channel *sum, float level, const double range[2],
                   const nt_block_positions *positions, nt_samples *out);
} nt_fractal_kernels;

NT_DECLARE_PER_ISA(nt_fractal_kernels, nt_fractal_passes);

/* An eroded fractal's octaves, which are drawn together. Each frame has its amplitude. */
typedef struct {
    int count;
    nt_octave_lattice lattices[NT_MAX_ERODED_OCTAVES];
    float row_fades[NT_MAX_ERODED_OCTAVES][NT_BLOCK];
    float simplex_scale; /* of the first two octaves */
} nt_erosion;

/* Sets `sum` to the whole fractal. */
typedef void (*nt_erosion_kernel)(const nt_erosion *erosion, const nt_block_positions *positions,
                                  nt_channel *sum);

NT_DECLARE_PER_ISA(nt_erosion_kernel, nt_erode);

/* Points of a circle. */
typedef struct {
    _Alignas(64) double cosine[NT_BLOCK];
    double sine[NT_BLOCK];
} nt_angles;

typedef struct {
    /* Sets `offset` to positions on the sphere, and `along`. */
    void (*place_on_sphere)(nt_block_positions *positions, const nt_angles *longitudes,
                            const nt_angles *latitudes);
    /* Sets the `offset` and `along` of `warped` to those of `base` plus one octave of `patch`'s
     * displacement. `base` is one of the other two. */
    void (*displace)(nt_block_positions *warped, const nt_block_positions *base,
                     const nt_block_positions *positions, const nt_octave_lattice *lattice,
                     double distance, nt_span rows);
    /* Sets the offsets and Jacobian to the map's matrix times those of the parent. */
    void (*transform)(nt_block_positions *moved, const nt_affine *map, nt_span rows);
    /* Takes `shift` from each `offset`, and sets `rounded_offset`. Returns the largest. */
    double (*recentre)(nt_block_positions *positions, const double shift[3], nt_span rows);
} nt_position_kernels;

NT_DECLARE_PER_ISA(nt_position_kernels, nt_position_passes);

const nt_position_kernels *nt_position_kernels_of(const nt_block_positions *positions);

#endif
