/* Streams too narrow for the lattice, drawn as lines. For interpolate.isa.c alone. */
#ifndef NOISETILE_SOLVE_DRAINAGE_LINES_H
#define NOISETILE_SOLVE_DRAINAGE_LINES_H

#include "reading.h"

#include <sys/param.h>

/* A link leaves its cell by one at most, and its line is under two wide on each side. */
enum { NT_LINE_RADIUS = 3, NT_LINE_PIXELS = 16 };
enum { NT_LINE_SPAN = 8 }; /* the columns that it can reach, rounded up to whole vectors */

/* The eye finds a line that is far narrower than a pixel, so this is more than the stream's share.
 */
NT_INLINE float nt_visibility(const nt_reading *read, int cell)
{
    const float pixel = read->pixel_cells * read->sheet->cell_size[cell / NT_SHEET_SIDE];
    const float width = 2 * nt_half_width(read->sheet->flow[cell], read->scale);
    return nt_smaller(nt_prominence(read->sheet, cell), nt_smaller(sqrtf(width / pixel), 1));
}

/* Some of a block's pixels, and the rows of cells that they lie between. */
typedef struct {
    int first, count;
    float *drawn;
    bool is_consecutive; /* their cells are */
    float top, bottom;
} nt_line_target;

/* Raises what is drawn there to the line from the cell (x, y). */
NT_INLINE void nt_draw_line(const nt_reading *read, int x, int y, const nt_line_target *target)
{
    const nt_block_cells *cells = read->cells;
    const int cell = y * NT_SHEET_SIDE + x;
    const nt_point start = nt_point_in(read->sheet, cell);
    const nt_point along = nt_link_from(read->sheet, cell);
    const float middle = (float)y + start.y + along.y / 2;
    if (nt_larger(target->top - middle, middle - target->bottom) >
        fabsf(along.y) / 2 + NT_WIDEST_LINE + 0.01F) {
        return;
    }
    const float per_cell = 1 / nt_smaller(read->pixel_cells, 1);
    /* A flow is all or nothing, so its edge is sheer. */
    const bool is_flow = read->quantity == NT_DRAINED_FLOW;
    const float strength = read->quantity == NT_DRAINED_SEEN_WATER
                               ? nt_visibility(read, cell)
                               : nt_prominence(read->sheet, cell);
    const float full =
        is_flow ? nt_square_kilometres(read->sheet->flow[cell]) : nt_smaller(strength, 1);
    const float edge = is_flow ? (float)M_SQRT1_2 : nt_larger(strength, 1);
    const float sharpness = is_flow ? 0x1p30F : 1;
    /* Where each pixel has a cell, a few hold all of the line. */
    const int count = target->is_consecutive ? MIN(target->count, NT_LINE_SPAN) : target->count;
    const int left = x - NT_LINE_RADIUS - cells->cell[0][target->first];
    const int skipped = MAX(MIN(left, target->count - count), 0);
    const int first = target->first + skipped;
    float *drawn = target->drawn + skipped;
    NT_EACH_AT_ONCE(i, 0, count) {
        const float right =
            (float)(cells->cell[0][first + i] - x) + cells->fraction[0][first + i] - start.x;
        const float down =
            (float)(cells->cell[1][first + i] - y) + cells->fraction[1][first + i] - start.y;
        const float t = nt_nearest_along(along, (nt_point){right, down});
        const float pixels =
            per_cell * nt_length((nt_point){right - t * along.x, down - t * along.y});
        drawn[i] = nt_larger(drawn[i], full * nt_within(sharpness * (edge - pixels), 0, 1));
    }
}

/* The same for every line near those pixels. Those that lie far apart are taken in halves. */
static inline void nt_draw_lines(const nt_reading *read, nt_line_target target)
{
    const int32_t *columns = &read->cells->cell[0][target.first];
    const int32_t *rows = &read->cells->cell[1][target.first];
    const float *fractions = &read->cells->fraction[1][target.first];
    int left = columns[0];
    int right = columns[0];
    float top = INFINITY;
    float bottom = -INFINITY;
    for (int i = 0; i < target.count; i++) {
        left = columns[i] < left ? columns[i] : left;
        right = columns[i] > right ? columns[i] : right;
        top = nt_smaller(top, (float)rows[i] + fractions[i]);
        bottom = nt_larger(bottom, (float)rows[i] + fractions[i]);
    }
    if (!target.is_consecutive && (float)(right - left) + bottom - top > 2 * NT_LINE_PIXELS) {
        const int half = target.count / 2;
        nt_draw_lines(read, (nt_line_target){target.first, half, .drawn = target.drawn});
        nt_draw_lines(read, (nt_line_target){target.first + half, target.count - half,
                                             .drawn = target.drawn + half});
        return;
    }
    target.top = top;
    target.bottom = bottom;
    for (int y = (int)top - NT_LINE_RADIUS; y <= (int)bottom + NT_LINE_RADIUS; y++) {
        const uint8_t *row = &read->sheet->is_drawn[y * NT_SHEET_SIDE];
        const uint8_t *end = &row[right + NT_LINE_RADIUS + 1];
        for (const uint8_t *at = &row[left - NT_LINE_RADIUS];
             (at = memchr(at, true, (size_t)(end - at))) != NULL; at++) {
            nt_draw_line(read, (int)(at - row), y, &target);
        }
    }
}

#endif
