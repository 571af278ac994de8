/* One octave's lattice: its shape, its random keys, and where a block's anchor lies in it. The keys
 * come from a counter-based generator of the SplitMix kind, with other constants. */
#ifndef NOISETILE_NOISE_OCTAVE_LATTICE_H
#define NOISETILE_NOISE_OCTAVE_LATTICE_H

#include "positions_internal.h"

/* Lattice coordinates are hashed as two 32-bit words, after adding this. So the high word is
 * constant within 2^31 cells of the origin, where nearly all blocks lie. */
#define NT_CELL_BIAS 0x80000000U

/* Floats locate a pixel precisely enough within this many cells of the anchor. */
#define NT_MAX_FLOAT_CELLS 48.0

typedef enum {
    NT_SQUARES, /* or cubes */
    NT_SIMPLICES,
    NT_SIMPLEX_ROWS, /* triangles turned and stretched so that they repeat along u and v */
} nt_lattice_kind;

/* Animation rotates each lattice point's vector between random keyframes, a unit of time apart. */
typedef struct {
    bool animated;          /* false at time 0, which needs none of the rest */
    float fraction;         /* of the time */
    uint32_t keys[3];       /* of the keyframe at or before the time, and the next two */
    uint32_t start_keys[2]; /* of keyframes 0 and 1 */
} nt_keyframe_time;

typedef struct {
    nt_lattice_kind kind;
    double frequency;
    double matrix[3][3]; /* from offsets in space to offsets in the lattice */
    double cell[3];      /* the anchor's lattice coordinates: their whole parts, */
    double fraction[3];  /* and their fractions */
    double period[2];    /* of the hashed coordinates, or 0 */

    /* Whether kernels may locate pixels in floats and 32-bit integers, which is faster than in
     * doubles: the block spans few cells, the lattice does not repeat, and no high word changes. */
    bool in_floats;

    uint32_t axis_keys[3], key; /* seeds of the hash */
    nt_keyframe_time time;

    /* Options for the kernel, which the caller sets after nt_octave_lattice_init. */
    nt_smoothing smoothing;
    bool varied; /* gradients have random lengths */
    nt_cell_measure measure;
    float amplitude;
} nt_octave_lattice;

typedef struct {
    int index; /* picks the octave's random stream */
    double frequency;
    bool simplex;
    nt_repeat repeat;
} nt_lattice_spec;

/* All that is random in an octave. */
typedef struct {
    uint32_t axis_keys[3], key;
    double shifts[3];   /* of its lattice, in cells */
    uint64_t keyframes; /* the stream of their keys */
} nt_octave_seeds;

nt_octave_seeds nt_seeds_of_octave(const nt_source *source, int index);

void nt_octave_lattice_init(nt_octave_lattice *lattice, const nt_lattice_spec *spec,
                            const nt_source *source, const nt_block_positions *positions);

/* Whether the whole block lies in one cell of a square lattice. */
bool nt_block_in_one_cell(const nt_octave_lattice *lattice, const nt_block_positions *positions);

/* The skew is F = (sqrt(n + 1) - 1) / n in n dimensions, and the unskew G = F / sqrt(n + 1). */
#define NT_SKEW(n) ((n) == 2 ? 0.36602540378443865 : 1.0 / 3)
#define NT_UNSKEW(n) ((n) == 2 ? 0.21132486540518713 : 1.0 / 6)

#endif
