/* Where a block's pixels lie in the lattice, and what is wanted of them. */
#ifndef NOISETILE_SOLVE_DRAINAGE_READING_H
#define NOISETILE_SOLVE_DRAINAGE_READING_H

#include "landform.h"

enum { NT_BLOCK_PIXELS = NT_BLOCK * NT_BLOCK, NT_NO_SHEET = INT32_MIN };

/* Pixels that follow one another in a row of the block, and lie in one sheet. */
typedef struct {
    int16_t first, end;
    bool is_read;
} nt_run;

/* Each pair is along u, and along v. */
typedef struct {
    _Alignas(64) int32_t sheet[2][NT_BLOCK_PIXELS]; /* or NT_NO_SHEET, beyond the lattice */
    int32_t cell[2][NT_BLOCK_PIXELS];               /* in the sheet, halo included */
    float fraction[2][NT_BLOCK_PIXELS];             /* of that cell */
    /* How far in from where the lattice has faded out, as 1 where it shows in full; negative on the
     * far side of the map. */
    float inwards[2][NT_BLOCK_PIXELS];
    nt_run runs[NT_BLOCK_PIXELS];
    int run_count;
    uint64_t serial; /* of the pixels, which each quantity in turn is read at */
} nt_block_cells;

typedef struct {
    const nt_pixels *pixels;
    const nt_block_cells *cells;
    nt_drained_quantity quantity;
    nt_samples *out;
    float scale;
    float across;      /* the lattice's cells across the map */
    float pixel_cells; /* the width of a pixel at this level of detail */
    const nt_sheet *sheet;
} nt_reading;

typedef void (*nt_cell_finder)(const nt_pixels *pixels, nt_surface surface, int level,
                               nt_block_cells *cells);
typedef void (*nt_run_reader)(const nt_reading *read, nt_run run);

NT_DECLARE_PER_ISA(nt_cell_finder, nt_find_cells);
NT_DECLARE_PER_ISA(nt_run_reader, nt_interpolate_run);

/* How strongly a map draws the link from this cell: by its rank among those in view. Past 1, it is
 * drawn wider. */
NT_INLINE float nt_prominence(const nt_sheet *sheet, int cell)
{
    const float rank = sqrtf(sqrtf(sheet->flow[cell]) / sheet->cell_size[cell / NT_SHEET_SIDE]);
    return nt_within((rank - NT_FAINTEST_RANK) * (1 / (NT_BOLDEST_RANK - NT_FAINTEST_RANK)), 0,
                     NT_WIDEST_LINE);
}

#endif
