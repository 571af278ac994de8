/* Simplex noise on a regular grid. Instead of finding each pixel's corners, it goes through the
 * lattice points, and adds each one's surflet (its gradient's ramp times the radial falloff) to the
 * pixels that it covers.
 *
 * Wider vectors overhang a surflet further. That changes no bits, since a surflet is exactly 0
 * outside its circle, and the order of the points is fixed. */
#include "curves.h"
#include "kernels.h"
#include "lattice_random.h"

/* A row's points are 1 - NT_UNSKEW(2) = 0.79 cells apart along x, so this many are enough to span
 * a block and NT_SURFLET_RADIUS beyond. */
enum { ROW_POINTS = 2 * NT_BLOCK / NT_SIMPLEX_GRID_PIXELS };

/* The surflets of one row of lattice points. Coordinates are in cells from the block's centre. */
typedef struct {
    _Alignas(64) float x[ROW_POINTS];
    float y[ROW_POINTS];
    float gradient[2][ROW_POINTS];
    int32_t first[2][ROW_POINTS]; /* the columns [0] and rows [1] that each covers */
    int32_t end[2][ROW_POINTS];
} surflet_row;

typedef struct {
    _Alignas(64) float coordinate[NT_BLOCK + NT_LANES]; /* of each column or row */
    nt_octave_lattice lattice;
    float pixels_per_cell;
    nt_span bounds[2]; /* the columns and rows wanted */
} pixel_grid;

/* The first pixel at or past `coordinate`, within the bounds. */
NT_INLINE nt_ints pixel_past(const pixel_grid *grid, int axis, nt_floats coordinate)
{
    nt_floats pixel = coordinate * grid->pixels_per_cell + (NT_BLOCK_CENTRE + 1);
    return NT_CONVERT(
        nt_ints, nt_clamp(pixel, (float)grid->bounds[axis].first, (float)grid->bounds[axis].end));
}

/* Stores a vector of surflets, for lattice points (i, j), (i + 1, j)... from the anchor's cell. */
NT_INLINE void prepare_surflets(surflet_row *surflets, int at, const pixel_grid *grid, int i, int j,
                                nt_words axis_hashes)
{
    const nt_octave_lattice *lattice = &grid->lattice;
    const nt_floats lanes = nt_lane_numbers() + (float)i;
    const nt_floats a = lanes - (float)lattice->fraction[0];
    const float b = (float)j - (float)lattice->fraction[1];
    const nt_floats unskew = (a + b) * (float)NT_UNSKEW(2);
    const nt_floats coordinate[] = {a - unskew, b - unskew};
    const vector3 gradient = random_gradient(lattice, scramble(axis_hashes), 2);
    nt_store(&surflets->x[at], coordinate[0]);
    nt_store(&surflets->y[at], coordinate[1]);
    NT_EACH_AXIS(axis, 2) {
        nt_store(&surflets->gradient[axis][at], lattice->amplitude * gradient.xyz[axis]);
        *(nt_ints *)&surflets->first[axis][at] =
            pixel_past(grid, axis, coordinate[axis] - NT_SURFLET_RADIUS);
        *(nt_ints *)&surflets->end[axis][at] =
            pixel_past(grid, axis, coordinate[axis] + NT_SURFLET_RADIUS);
    }
}

NT_INLINE void add_surflet(nt_channel *sums, const pixel_grid *grid, const surflet_row *surflets,
                           int k, nt_smoothing smoothing, int axes)
{
    const nt_span columns = {surflets->first[0][k], surflets->end[0][k]};
    const nt_span rows = {surflets->first[1][k], surflets->end[1][k]};
    const float gx = surflets->gradient[0][k];
    const float gy = surflets->gradient[1][k];
    const float frequency = (float)grid->lattice.frequency;

    /* What depends on the row alone. */
    float dy[NT_BLOCK + NT_LANES];
    float attenuation[NT_BLOCK + NT_LANES];
    float ramp_y[NT_BLOCK + NT_LANES];
    for (int row = rows.first; row < rows.end; row += NT_LANES) {
        const nt_floats d = nt_load(&grid->coordinate[row]) - surflets->y[k];
        nt_store(&dy[row], d);
        nt_store(&attenuation[row], 0.5F - d * d);
        nt_store(&ramp_y[row], gy * d);
    }
    for (int column = columns.first & -NT_LANES; column < columns.end; column += NT_LANES) {
        const nt_floats dx = nt_load(&grid->coordinate[column]) - surflets->x[k];
        const nt_floats dx_squared = dx * dx;
        const nt_floats ramp_x = gx * dx;
        for (int row = rows.first; row < rows.end; row++) {
            const nt_floats ramp = ramp_x + ramp_y[row];
            const curve_point decay = falloff(smoothing, attenuation[row] - dx_squared);
            const nt_floats radial = 2 * frequency * decay.slope * ramp;
            nt_dual n = {decay.weight * ramp,
                         {decay.weight * (frequency * gx) - radial * dx,
                          decay.weight * (frequency * gy) - radial * dy[row]}};
            nt_dual_add_to(sums, row * NT_BLOCK + column, axes, n);
        }
    }
}

NT_INLINE void add_surflets(const pixel_grid *grid, nt_channel *sums, nt_smoothing smoothing,
                            int axes)
{
    const nt_octave_lattice *lattice = &grid->lattice;
    const double g = NT_UNSKEW(2);
    /* Surflets touch the block if within `extent` of its centre along x and y, which is within
     * `span` along the lattice's axes, i and j. */
    const double extent = NT_BLOCK_CENTRE / grid->pixels_per_cell + NT_SURFLET_RADIUS;
    const double span = extent * (1 + 2 * NT_SKEW(2));
    const nt_wide lanes = nt_widen(nt_lane_numbers());
    surflet_row surflets;
    for (int j = (int)ceil(lattice->fraction[1] - span); j <= lattice->fraction[1] + span; j++) {
        /* With (a, b) = (i, j) less the centre, x = (1 - g) a - g b and y = (1 - g) b - g a. Solve
         * for the range of a that keeps both within `extent`. */
        double b = j - lattice->fraction[1];
        double low = fmax((g * b - extent) / (1 - g), ((1 - g) * b - extent) / g);
        double high = fmin((g * b + extent) / (1 - g), ((1 - g) * b + extent) / g);
        int first = (int)ceil(lattice->fraction[0] + low);
        int count = (int)floor(lattice->fraction[0] + high) + 1 - first;
        nt_words row_hash =
            hash_coordinate(lattice, 1, lattice->cell[1] + j, nt_widen(nt_splat(0))) + lattice->key;
        for (int k = 0; k < count; k += NT_LANES) {
            nt_words axis_hashes =
                hash_coordinate(lattice, 0, lattice->cell[0] + first + k, lanes) + row_hash;
            prepare_surflets(&surflets, k, grid, first + k, j, axis_hashes);
        }
        for (int k = 0; k < count; k++) {
            add_surflet(sums, grid, &surflets, k, smoothing, axes);
        }
    }
}

static void simplex_grid(const nt_octave_lattice *lattice, const nt_block_positions *positions,
                         nt_span rows, nt_channel *sums)
{
    const double step = lattice->frequency / positions->block.resolution;
    pixel_grid grid = {
        .lattice = *lattice, .pixels_per_cell = (float)(1 / step), .bounds = {{0, NT_BLOCK}, rows}};
    for (int i = 0; i < NT_BLOCK; i++) {
        grid.coordinate[i] = (float)((i - NT_BLOCK_CENTRE) * step);
    }
    if (positions->block.slopes) {
        add_surflets(&grid, sums, lattice->smoothing, 2);
    } else if (lattice->smoothing == NT_SMOOTHER) {
        add_surflets(&grid, sums, NT_SMOOTHER, 0);
    } else {
        add_surflets(&grid, sums, lattice->smoothing, 0);
    }
}

const nt_kernel NT_ISA_NAME(nt_simplex_grid) = simplex_grid;
