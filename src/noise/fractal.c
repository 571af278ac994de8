/* Fractional Brownian motion (fBm), and its ridged, billow and hybrid variants. See Musgrave in
 * Ebert et al., "Texturing and Modeling: A Procedural Approach". This sums the octaves over one
 * block, each by the quickest kernel that suits it. */
#include "octaves.h"

#include <math.h>
#include <string.h>

static const nt_fractal_kernels *const passes[] = {NT_LIST_PER_ISA(nt_fractal_passes)};
static const nt_erosion_kernel *const erosion_kernels[] = {NT_LIST_PER_ISA(nt_erode)};

/* Channels that octaves are added to. Coarse octaves are summed at the knots alone, and end_sum
 * interpolates that sum once. */
typedef struct {
    nt_channel *channels;
    bool has_knots;
} accumulator;

typedef struct {
    const nt_fractal *fractal;
    const nt_source *source;
    nt_block_positions *positions;
    nt_fractal_scratch *scratch;
    double mean; /* of an octave */
} fractal_context;

static void clear(nt_channel *channels, nt_span rows, const nt_block_positions *positions)
{
    for (int channel = 0; channel <= nt_slope_axes(positions); channel++) {
        memset(&channels[channel].at[rows.first * NT_BLOCK], 0,
               (size_t)(rows.end - rows.first) * NT_BLOCK * sizeof(float));
    }
}

static accumulator begin_sum(nt_channel *channels, const nt_block_positions *positions)
{
    clear(channels, positions->block.rows, positions);
    return (accumulator){channels, false};
}

static void end_sum(const accumulator *sum, const nt_block_positions *positions)
{
    if (sum->has_knots) {
        passes[positions->isa]->interpolate_knots(positions, sum->channels);
    }
}

/* Adds one octave of one type of noise, by the fastest method that applies. */
static void add_noise(const fractal_context *context, nt_noise_type noise, nt_octave octave,
                      double amplitude, accumulator *sum)
{
    const nt_noise_type_info *type = &nt_noise_types[noise];
    const nt_fractal *fractal = context->fractal;
    nt_block_positions *positions = context->positions;

    nt_octave_lattice lattice;
    nt_lattice_spec spec = {octave.index, octave.frequency, type->simplex, fractal->repeat};
    nt_octave_lattice_init(&lattice, &spec, context->source, positions);
    lattice.smoothing = fractal->smoothing;
    lattice.varied = fractal->gradients == NT_GRADIENTS_VARIED;
    lattice.measure = fractal->cell;
    lattice.amplitude =
        (float)(amplitude / type->extreme[positions->dimensions - 2][lattice.smoothing]);

    bool on_grid = positions->regular && type->suits_grid != NULL &&
                   type->suits_grid(lattice.smoothing, lattice.period[0] != 0,
                                    positions->block.resolution / octave.frequency);
    bool on_knots =
        positions->smooth && type->suits_knots != NULL &&
        type->suits_knots(lattice.smoothing, positions->max_offset * octave.frequency) &&
        (type->simplex || nt_block_in_one_cell(&lattice, positions));
    /* Where both apply, the value and Perlin grid kernels are faster than interpolating between
     * knots, and the simplex one is slower. */
    if (on_grid && !(on_knots && type->simplex)) {
        (*type->grid[positions->isa])(&lattice, positions, positions->block.rows, sum->channels);
        return;
    }
    if (!on_knots && positions->on_graticule && lattice.in_floats &&
        type->suits_graticule != NULL &&
        type->suits_graticule(lattice.smoothing, positions->max_offset * octave.frequency)) {
        (*type->graticule[positions->isa])(&lattice, positions, positions->block.rows,
                                           sum->channels);
        return;
    }
    if (on_knots && !sum->has_knots) {
        clear(sum->channels, nt_knot_rows, positions);
        sum->has_knots = true;
    }
    nt_positions_fill(positions, on_knots);
    (*type->points[positions->isa])(&lattice, positions,
                                    on_knots ? nt_knot_rows : positions->block.rows, sum->channels);
}

static void add_octave(const fractal_context *context, nt_octave octave, double amplitude,
                       accumulator *sum)
{
    double share = nt_value_share(context->fractal);
    if (share < 1) {
        add_noise(context, context->fractal->type, octave, (1 - share) * amplitude, sum);
    }
    if (share > 0) {
        add_noise(context, NT_VALUE, octave, share * amplitude, sum);
    }
}

/* ---- Tangent planes ----
 *
 * A kernel rounds each column's and each row's place in the cell, and so errs in a plaid, or
 * between knots in blocks. That shows where a whole image spans a few hundred steps of a float.
 * There a coarse octave is a plane to within rounding, so it is taken from its tangent at the
 * nearest point of a fixed grid, and errs alike over all the blocks around that point. */

#define TANGENT_SPACING 0x1p-12 /* in cells; an octave bends by under 1e-6 within half of it */
#define TANGENT_RADIUS 0x1p-14  /* the most cells from a block's anchor to its pixels */
#define LEAST_TANGENT_AMPLITUDE 0x1p-8 /* the rounding of fainter octaves is lost in the sum's */

static bool suits_tangent(const fractal_context *context, nt_octave octave)
{
    return context->fractal->uses_tangents && octave.amplitude >= LEAST_TANGENT_AMPLITUDE &&
           context->positions->max_offset * octave.frequency <= TANGENT_RADIUS;
}

/* The centre pixel lies at the anchor. So this moves the anchor to the grid's point, samples that
 * pixel's row as any points, and puts all back. */
static nt_tangent find_tangent(const fractal_context *context, nt_octave octave)
{
    nt_block_positions *positions = context->positions;
    nt_positions_fill(positions, false);
    char saved[offsetof(nt_block_positions, detail)];
    memcpy(saved, positions, sizeof saved);

    const double spacing = ldexp(TANGENT_SPACING, -ilogb(octave.frequency) - 1);
    double to_anchor[3] = {0};
    for (int axis = 0; axis < positions->dimensions; axis++) {
        double *anchor = positions->anchor[axis];
        const double point = round(anchor[0] / spacing) * spacing;
        to_anchor[axis] = (anchor[0] - point) + anchor[1];
        anchor[0] = point;
        anchor[1] = 0;
    }
    positions->regular = positions->on_graticule = positions->smooth = false;
    positions->block.rows = (nt_span){NT_BLOCK_CENTRE, NT_BLOCK_CENTRE + 1};
    positions->block.slopes = true;
    accumulator row = begin_sum(context->scratch->octave, positions);
    add_octave(context, octave, 1, &row);
    memcpy(positions, saved, sizeof saved);

    nt_tangent tangent = {.value = row.channels[0].at[NT_CENTRE_PIXEL]};
    for (int axis = 0; axis < 3 && axis < positions->dimensions; axis++) {
        tangent.slope[axis] = row.channels[1 + axis].at[NT_CENTRE_PIXEL];
        tangent.rise += (float)(tangent.slope[axis] * to_anchor[axis]);
    }
    return tangent;
}

/* ---- The sum ---- */

/* Rows that fade alike share one logarithm. */
static void find_fades(const fractal_context *context, nt_octave octave, nt_fades *fades)
{
    const nt_detail *detail = &context->positions->detail;
    const bool in_full = nt_octave_fade(context->fractal, octave, detail->least) == 1;
    fades->doublings = in_full ? NULL : detail->doublings;
    for (int row = 0; row < NT_BLOCK; row++) {
        const double level = detail->rows[row];
        fades->rows[row] = in_full                                     ? 1
                           : row > 0 && level == detail->rows[row - 1] ? fades->rows[row - 1]
                           : fades->doublings != NULL
                               ? (float)nt_octave_ramp(octave, level)
                               : (float)nt_octave_fade(context->fractal, octave, level);
    }
}

/* Computes an octave apart from the sum, so that it can be shaped, then adds it less its mean. */
static void add_shaped_octave(const fractal_context *context, nt_octave octave,
                              double amplitude_so_far)
{
    const nt_fractal *fractal = context->fractal;
    const nt_block_positions *positions = context->positions;
    const bool is_flat = suits_tangent(context, octave);
    const nt_tangent tangent = is_flat ? find_tangent(context, octave) : (nt_tangent){0};
    accumulator unshaped = begin_sum(context->scratch->octave, positions);
    add_octave(context, octave, 1, &unshaped);
    end_sum(&unshaped, positions);
    if (is_flat) {
        passes[positions->isa]->follow_tangent(&tangent, positions, unshaped.channels);
    }

    nt_octave_shaping shaping = {
        .shape = fractal->shape,
        .rounding = (float)fractal->rounding,
        .mean = (float)context->mean,
        .amplitude = (float)octave.amplitude,
        .amplitude_so_far = (float)amplitude_so_far,
    };
    find_fades(context, octave, &shaping.fades);
    passes[positions->isa]->add_shaped(&shaping, positions, context->scratch);
}

/* A hidden octave adds exactly 0, so skipping it changes no sample. */
static bool is_shown(const fractal_context *context, nt_octave octave)
{
    return nt_octave_fade(context->fractal, octave, context->positions->detail.most) > 0;
}

#define EACH_OCTAVE_SHOWN(octave, context) /* NOLINTNEXTLINE */                             \
    for (nt_octave octave = nt_first_octave((context)->fractal); is_shown(context, octave); \
         (octave) = nt_next_octave((context)->fractal, octave))

/* Leaves the sum in the scratch, and returns the constant to add to it: the mean of all octaves
 * but those that were added whole, mean included. */
static double sum_octaves(const fractal_context *context)
{
    const nt_block_positions *positions = context->positions;
    accumulator sum = begin_sum(context->scratch->sum, positions);
    double level = context->mean;
    double amplitude_so_far = 0;
    EACH_OCTAVE_SHOWN(octave, context) {
        if (context->fractal->shape == NT_FBM && !suits_tangent(context, octave) &&
            nt_octave_fade(context->fractal, octave, positions->detail.least) == 1) {
            add_octave(context, octave, octave.amplitude, &sum);
            level -= octave.amplitude * context->mean;
        } else {
            add_shaped_octave(context, octave, amplitude_so_far);
        }
        amplitude_so_far += octave.amplitude;
    }
    end_sum(&sum, positions);
    return level;
}

/* The same for an eroded fractal. */
static double erode(const fractal_context *context)
{
    nt_block_positions *positions = context->positions;
    const double extreme =
        nt_noise_types[NT_SIMPLEX].extreme[positions->dimensions - 2][NT_SMOOTHER];
    nt_erosion erosion = {.simplex_scale = (float)(1 / extreme)};
    EACH_OCTAVE_SHOWN(octave, context) {
        nt_octave_lattice *lattice = &erosion.lattices[octave.index];
        nt_octave_lattice_init(
            lattice, &(nt_lattice_spec){octave.index, octave.frequency, true, NT_REPEAT_NONE},
            context->source, positions);
        lattice->amplitude = (float)octave.amplitude;
        find_fades(context, octave, &erosion.fades[octave.index]);
        erosion.count++;
    }
    if (erosion.count == 0) {
        clear(context->scratch->sum, positions->block.rows, positions);
    } else {
        nt_positions_fill(positions, false);
        (*erosion_kernels[positions->isa])(&erosion, positions, context->scratch->sum);
    }
    return context->mean;
}

void nt_fractal_sample(const nt_fractal *fractal, const nt_source *source, const double range[2],
                       nt_block_positions *positions, nt_fractal_scratch *scratch, nt_samples *out)
{
    const fractal_context context = {fractal, source, positions, scratch,
                                     nt_octave_mean(fractal, positions->dimensions)};
    const double level = fractal->eroded ? erode(&context) : sum_octaves(&context);
    if (positions->block.slopes && !positions->regular) {
        nt_positions_fill(positions, false); /* for the Jacobian */
    }
    passes[positions->isa]->finish(scratch->sum, (float)level, range, positions, out);
}
