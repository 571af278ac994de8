/* Sums a fractal's octaves over one block, each by the quickest kernel that suits it. */
#include "octaves.h"

#include <string.h>

static const nt_sum_kernels *const summing[] = {NT_LIST_PER_ISA(nt_summing)};
static const nt_rows knot_row = {NT_KNOT_ROW, NT_KNOT_ROW + 1};

/* Planes that octaves are added to. The coarse ones gather at the knots, to be spread together. */
typedef struct {
    nt_plane *planes;
    bool has_knots;
} tally;

typedef struct {
    const nt_fractal *fractal;
    const nt_source *source;
    nt_patch *patch;
    nt_fractal_scratch *scratch;
    double mean; /* of an octave */
} job;

static void clear(nt_plane *planes, nt_rows rows, const nt_patch *patch)
{
    for (int plane = 0; plane <= nt_patch_axes(patch); plane++) {
        memset(&planes[plane].at[rows.first * NT_BLOCK], 0,
               (size_t)(rows.end - rows.first) * NT_BLOCK * sizeof(float));
    }
}

static tally open_tally(nt_plane *planes, const nt_patch *patch)
{
    clear(planes, patch->block.rows, patch);
    return (tally){planes, false};
}

static void close_tally(const tally *sum, const nt_patch *patch)
{
    if (sum->has_knots) {
        summing[patch->isa]->spread_knots(patch, sum->planes);
    }
}

static void add_noise(const job *work, nt_noise_type noise, nt_term term, double amplitude,
                      tally *sum)
{
    const nt_type_row *type = &nt_noise_types[noise];
    const nt_fractal *fractal = work->fractal;
    nt_patch *patch = work->patch;

    nt_frame frame;
    nt_octave octave = {term.index, term.frequency, type->simplex, fractal->repeat};
    nt_frame_init(&frame, &octave, work->source, patch);
    frame.smoothing = fractal->smoothing;
    frame.varied = fractal->gradients == NT_GRADIENTS_VARIED;
    frame.amplitude = (float)(amplitude / type->extreme[patch->dimensions - 2][frame.smoothing]);

    bool on_grid = patch->regular && type->suits_grid != NULL &&
                   type->suits_grid(&frame, patch->block.resolution / term.frequency);
    bool on_knots = patch->smooth && type->suits_knots != NULL && type->suits_knots(&frame, patch);
    /* Knots beat every kernel but the grid of squares. */
    if (on_grid && !(on_knots && type->simplex)) {
        (*type->grid[patch->isa])(&frame, patch, patch->block.rows, sum->planes);
        return;
    }
    if (on_knots && !sum->has_knots) {
        clear(sum->planes, knot_row, patch);
        sum->has_knots = true;
    }
    nt_patch_fill(patch);
    (*type->points[patch->isa])(&frame, patch, on_knots ? knot_row : patch->block.rows,
                                sum->planes);
}

static void add_octave(const job *work, nt_term term, double amplitude, tally *sum)
{
    double share = nt_value_share(work->fractal);
    if (share < 1) {
        add_noise(work, work->fractal->type, term, (1 - share) * amplitude, sum);
    }
    if (share > 0) {
        add_noise(work, NT_VALUE, term, share * amplitude, sum);
    }
}

/* Adds an octave that is folded, weighted or fading, less its mean. */
static void fold_octave(const job *work, nt_term term, double amplitude_so_far)
{
    const nt_fractal *fractal = work->fractal;
    const nt_patch *patch = work->patch;
    tally octave = open_tally(work->scratch->octave, patch);
    add_octave(work, term, 1, &octave);
    close_tally(&octave, patch);

    nt_folding folding = {
        .shape = fractal->shape,
        .rounding = (float)fractal->rounding,
        .cascade = (float)fractal->cascade,
        .mean = (float)work->mean,
        .amplitude = (float)term.amplitude,
        .amplitude_so_far = (float)amplitude_so_far,
        .first = term.index == 0,
    };
    const double *resolutions = patch->row_resolution;
    for (int row = 0; row < NT_BLOCK; row++) {
        folding.row_fades[row] = row > 0 && resolutions[row] == resolutions[row - 1]
                                     ? folding.row_fades[row - 1]
                                     : (float)nt_term_fade(fractal, term, resolutions[row]);
    }
    summing[patch->isa]->fold(&folding, patch, work->scratch);
}

/* Of the rows wanted. An octave that is too fine for them would add exactly nothing. */
static double finest_resolution(const nt_patch *patch)
{
    double first = patch->row_resolution[patch->block.rows.first];
    double last = patch->row_resolution[patch->block.rows.end - 1];
    return first > last ? first : last;
}

void nt_fractal_sample(const nt_fractal *fractal, const nt_source *source, const double range[2],
                       nt_patch *patch, nt_fractal_scratch *scratch, nt_samples *out)
{
    const job work = {fractal, source, patch, scratch, nt_octave_mean(fractal, patch->dimensions)};
    const bool linear = fractal->shape == NT_FBM && fractal->cascade == 0;
    const double finest = finest_resolution(patch);
    tally sum = open_tally(scratch->sum, patch);
    double level = work.mean; /* what the octaves add on average, beyond what `sum` holds */
    double amplitude_so_far = 0;
    for (nt_term term = nt_first_term(fractal); nt_term_fade(fractal, term, finest) > 0;
         term = nt_next_term(fractal, term)) {
        amplitude_so_far += term.amplitude;
        if (linear && nt_term_fade(fractal, term, patch->least_resolution) == 1) {
            add_octave(&work, term, term.amplitude, &sum);
            level -= term.amplitude * work.mean;
        } else {
            fold_octave(&work, term, amplitude_so_far);
        }
    }
    close_tally(&sum, patch);
    summing[patch->isa]->finish(sum.planes, (float)level, range, patch, out);
}
