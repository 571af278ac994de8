/* The simplifier promises no bound. So each patch of the grid is measured against its samples, and
 * simplified again more gently until it passes. Patches keep their borders, and therefore join. */
#include "surface.h"
#include "simplify.h"

#include <math.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

enum {
    CELLS = 32, /* more would fail more often, and fewer would keep more borders */
    SIDE = CELLS + 1,
    MOST_CORNERS = 6 * CELLS * CELLS,
    TRIES = 8,
};

#define FIRST_ERROR 0.7 /* of the tolerance: most patches pass at once */
#define GENTLER 0.6     /* than the try before */

/* What the simplifier sees, in cells. The tolerance is so low that its distances are vertical. The
 * samples are shaken out of line, since it cannot tell when a triangle with no area turns over. */
#define TOLERANCE 0.001
#define JITTER 0.003

#define FINEST_TOLERANCE 1e-9 /* keeps those heights finite */

/* Its samples are numbered in rows of SIDE. */
typedef struct {
    const nt_height_grid *grid;
    size_t first;      /* its north-west sample, in the grid */
    int columns, rows; /* of cells */
    float positions[SIDE * SIDE][3];
    float fitted[SIDE * SIDE]; /* the triangles' height at each sample */
    uint32_t whole[MOST_CORNERS], fewer[MOST_CORNERS];
    _Alignas(max_align_t) uint8_t scratch[NT_SIMPLIFY_BYTES * SIDE * SIDE];
} patch;

typedef struct {
    int x, z;
} point;

static size_t in_grid(const patch *part, uint32_t sample)
{
    return part->first + sample / SIDE * part->grid->columns + sample % SIDE;
}

static point point_of(uint32_t sample)
{
    return (point){(int)(sample % SIDE), (int)(sample / SIDE)};
}

/* Twice the area, if they run anticlockwise from above. */
static int area_of(point a, point b, point c)
{
    return (b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z);
}

static nt_triangles list_cells(patch *part, nt_cell_use use)
{
    nt_triangles list = {part->whole, 0};
    for (int row = 0; row < part->rows; row++) {
        for (int column = 0; column < part->columns; column++) {
            const uint32_t at = (uint32_t)(row * SIDE + column);
            const uint32_t halves[] = {at, at + SIDE, at + 1, at + 1, at + SIDE, at + SIDE + 1};
            if (part->grid->uses[in_grid(part, at)] == use) {
                memcpy(&list.corners[list.count], halves, sizeof halves);
                list.count += NT_COUNT(halves);
            }
        }
    }
    return list;
}

static int least(int a, int b, int c)
{
    return a < b && a < c ? a : b < c ? b : c;
}

/* Notes a triangle's height at each sample under it. False if it strays, or faces down. */
static bool fit_triangle(patch *part, const uint32_t corners[3])
{
    const float *heights = part->grid->heights;
    const point a = point_of(corners[0]);
    const point b = point_of(corners[1]);
    const point c = point_of(corners[2]);
    const int area = area_of(a, b, c);
    if (area <= 0) {
        return false;
    }
    for (int z = least(a.z, b.z, c.z); z <= -least(-a.z, -b.z, -c.z); z++) {
        for (int x = least(a.x, b.x, c.x); x <= -least(-a.x, -b.x, -c.x); x++) {
            const point at = {x, z};
            const int weights[] = {area_of(at, b, c), area_of(a, at, c), area_of(a, b, at)};
            if (least(weights[0], weights[1], weights[2]) < 0) {
                continue;
            }
            double height = 0;
            for (int i = 0; i < 3; i++) {
                height += (double)weights[i] / area * heights[in_grid(part, corners[i])];
            }
            const uint32_t sample = (uint32_t)(z * SIDE + x);
            part->fitted[sample] = (float)height;
            if (fabs(height - heights[in_grid(part, sample)]) > part->grid->tolerance) {
                return false;
            }
        }
    }
    return true;
}

static bool fit(patch *part, nt_triangles triangles)
{
    for (size_t i = 0; i < triangles.count; i += 3) {
        if (!fit_triangle(part, &triangles.corners[i])) {
            return false;
        }
    }
    return true;
}

/* The corner after this one, in its triangle. */
static size_t after(size_t corner)
{
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

static bool is_edge_on(const uint32_t *corners, size_t corner)
{
    return area_of(point_of(corners[corner]), point_of(corners[after(corner)]),
                   point_of(corners[after(after(corner))])) == 0;
}

/* Flips the side that starts at `start`, if its triangle's third corner lies on it. Samples in a
 * line have their numbers in order. */
static bool flip_if_edge_on(nt_triangles triangles, size_t start)
{
    uint32_t *corners = triangles.corners;
    const uint32_t a = corners[start];
    const uint32_t b = corners[after(start)];
    const uint32_t middle = corners[after(after(start))];
    if ((a < middle) != (middle < b) || !is_edge_on(corners, start)) {
        return false;
    }
    for (size_t twin = 0; twin < triangles.count; twin++) {
        if (corners[twin] == b && corners[after(twin)] == a && !is_edge_on(corners, twin)) {
            corners[after(start)] = corners[after(after(twin))];
            corners[after(twin)] = middle;
            return true;
        }
    }
    return false;
}

/* Samples lie in lines, so the simplifier leaves triangles that have no area from above. */
static void flip_slivers(nt_triangles triangles)
{
    for (bool flipped = true; flipped;) {
        flipped = false;
        for (size_t corner = 0; corner < triangles.count; corner++) {
            flipped |= flip_if_edge_on(triangles, corner);
        }
    }
}

static nt_triangles simplified(patch *part, nt_triangles whole)
{
    nt_triangles fewer = {part->fewer, 0};
    double error = FIRST_ERROR * TOLERANCE;
    for (int i = 0; i < TRIES && whole.count > 0; i++, error *= GENTLER) {
        nt_simplify_mesh((const float(*)[3])part->positions, SIDE * SIDE, whole, (float)error,
                         (nt_bytes){part->scratch, sizeof part->scratch}, &fewer);
        flip_slivers(fewer);
        if (fit(part, fewer)) {
            return fewer;
        }
    }
    fit(part, whole);
    return whole;
}

static void append_triangles(const patch *part, nt_triangles triangles, nt_buffer *corners)
{
    for (size_t i = 0; i < triangles.count; i++) {
        const uint32_t sample = (uint32_t)in_grid(part, triangles.corners[i]);
        nt_append(corners, &sample, sizeof sample);
    }
}

static bool holds(const patch *part, point at)
{
    return at.x <= part->columns && at.z <= part->rows;
}

/* Knuth's multiplicative hash, of a cube: that of the number itself would keep lines straight. */
static double jitter(uint32_t number)
{
    return JITTER * 0x1p-32 * (number * number * number * 2654435761U);
}

static void triangulate_patch(patch *part, nt_buffer *corners)
{
    const nt_height_grid *grid = part->grid;
    const double scale = TOLERANCE / fmax(grid->tolerance, FINEST_TOLERANCE);
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        const point at = point_of(i);
        part->fitted[i] = grid->heights[in_grid(part, holds(part, at) ? i : 0)];
        part->positions[i][0] = (float)(at.x + jitter(2 * i));
        part->positions[i][1] = (float)((part->fitted[i] - part->fitted[0]) * scale);
        part->positions[i][2] = (float)(at.z + jitter(2 * i + 1));
    }
    append_triangles(part, list_cells(part, NT_CELL_EXACT), corners);
    append_triangles(part, simplified(part, list_cells(part, NT_CELL_FREE)), corners);
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        if (holds(part, point_of(i))) {
            grid->heights[in_grid(part, i)] = part->fitted[i];
        }
    }
}

static int cells_from(size_t first, size_t samples)
{
    return samples - first > SIDE ? CELLS : (int)(samples - first - 1);
}

bool nt_triangulate(const nt_height_grid *grid, nt_buffer *corners, nt_error *error)
{
    patch *part = malloc(sizeof *part);
    if (part == NULL) {
        return nt_fail_memory(error);
    }
    part->grid = grid;
    for (size_t row = 0; row + 1 < grid->rows; row += CELLS) {
        for (size_t column = 0; column + 1 < grid->columns; column += CELLS) {
            part->first = row * grid->columns + column;
            part->columns = cells_from(column, grid->columns);
            part->rows = cells_from(row, grid->rows);
            triangulate_patch(part, corners);
        }
    }
    free(part);
    return !corners->failed || nt_fail_memory(error);
}
