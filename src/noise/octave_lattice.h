/* One octave's lattice, as one block sees it. */
#ifndef NOISETILE_NOISE_OCTAVE_LATTICE_H
#define NOISETILE_NOISE_OCTAVE_LATTICE_H

#include "positions_internal.h"

/* Added to each coordinate of a lattice point before it is hashed. It puts the origin midway
 * between two carries into the high word. */
#define NT_CELL_BIAS 0x80000000U

typedef enum {
    NT_SQUARES,
    NT_SIMPLICES,
    NT_SIMPLEX_ROWS, /* triangles turned and stretched so that they repeat along u and v */
} nt_lattice_kind;

/* The time, as lattice points need it: they turn from one keyframe to the next, a unit apart. */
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
    double cell[3];      /* the anchor's lattice coordinates: whole parts */
    double fraction[3];
    double period[2]; /* of the hashed coordinates, or 0 */

    /* Floats and 32-bit cells serve the block: it spans few cells, no wrap and no carry. */
    bool in_floats;

    uint32_t axis_keys[3], key;
    nt_keyframe_time time;

    /* How a kernel is to draw it; the caller fills these. */
    nt_smoothing smoothing;
    bool varied;
    float amplitude;
} nt_octave_lattice;

typedef struct {
    int index;
    double frequency;
    bool simplex;
    nt_repeat repeat;
} nt_lattice_spec;

void nt_octave_lattice_init(nt_octave_lattice *lattice, const nt_lattice_spec *spec,
                            const nt_source *source, const nt_block_positions *positions);

/* Whether the whole block lies in one cell of a square lattice. */
bool nt_block_in_one_cell(const nt_octave_lattice *lattice, const nt_block_positions *positions);

/* The skew is F = (sqrt(n + 1) - 1) / n in n dimensions, and the unskew G = F / sqrt(n + 1). */
#define NT_SKEW(n) ((n) == 2 ? 0.36602540378443865 : 1.0 / 3)
#define NT_UNSKEW(n) ((n) == 2 ? 0.21132486540518713 : 1.0 / 6)

#endif
