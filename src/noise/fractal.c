/* Sums a fractal's octaves over one block, each by the quickest kernel that suits it. */
#include "octaves.h"

#include <string.h>

static const nt_sum_kernels *const summing[] = {NT_LIST_PER_ISA(nt_summing)};
static const nt_erosion_kernel *const eroding[] = {NT_LIST_PER_ISA(nt_erode)};

/* Planes that octaves are added to. The coarse ones gather at the knots, to be spread together. */
typedef struct {
    nt_channel *channels;
    bool has_knots;
} tally;

typedef struct {
    const nt_fractal *fractal;
    const nt_source *source;
    nt_block_positions *patch;
    nt_fractal_scratch *scratch;
    double mean; /* of an octave */
} job;

static void clear(nt_channel *channels, nt_span rows, const nt_block_positions *patch)
{
    for (int plane = 0; plane <= nt_patch_axes(patch); plane++) {
        memset(&channels[plane].at[rows.first * NT_BLOCK], 0,
               (size_t)(rows.end - rows.first) * NT_BLOCK * sizeof(float));
    }
}

static tally open_tally(nt_channel *channels, const nt_block_positions *patch)
{
    clear(channels, patch->block.rows, patch);
    return (tally){channels, false};
}

static void close_tally(const tally *sum, const nt_block_positions *patch)
{
    if (sum->has_knots) {
        summing[patch->isa]->spread_knots(patch, sum->channels);
    }
}

static void add_noise(const job *work, nt_noise_type noise, nt_term term, double amplitude,
                      tally *sum)
{
    const nt_type_row *type = &nt_noise_types[noise];
    const nt_fractal *fractal = work->fractal;
    nt_block_positions *patch = work->patch;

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
        (*type->grid[patch->isa])(&frame, patch, patch->block.rows, sum->channels);
        return;
    }
    if (on_knots && !sum->has_knots) {
        clear(sum->channels, nt_knot_rows, patch);
        sum->has_knots = true;
    }
    nt_patch_fill(patch, on_knots);
    (*type->points[patch->isa])(&frame, patch, on_knots ? nt_knot_rows : patch->block.rows,
                                sum->channels);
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

static void fade_rows(const job *work, nt_term term, float fades[NT_BLOCK])
{
    const double *resolutions = work->patch->row_resolution;
    const bool all_alike = nt_term_fade(work->fractal, term, work->patch->least_resolution) == 1;
    for (int row = 0; row < NT_BLOCK; row++) {
        fades[row] = row > 0 && (all_alike || resolutions[row] == resolutions[row - 1])
                         ? fades[row - 1]
                         : (float)nt_term_fade(work->fractal, term, resolutions[row]);
    }
}

/* Adds an octave that is folded, weighted or fading, less its mean. */
static void fold_octave(const job *work, nt_term term, double amplitude_so_far)
{
    const nt_fractal *fractal = work->fractal;
    const nt_block_positions *patch = work->patch;
    tally octave = open_tally(work->scratch->octave, patch);
    add_octave(work, term, 1, &octave);
    close_tally(&octave, patch);

    nt_folding folding = {
        .shape = fractal->shape,
        .rounding = (float)fractal->rounding,
        .mean = (float)work->mean,
        .amplitude = (float)term.amplitude,
        .amplitude_so_far = (float)amplitude_so_far,
    };
    fade_rows(work, term, folding.row_fades);
    summing[patch->isa]->fold(&folding, patch, work->scratch);
}

/* In any row wanted, of which the outermost are the finest. Elsewhere it adds exactly nothing. */
static bool is_shown(const job *work, nt_term term)
{
    const nt_block_positions *patch = work->patch;
    double first = patch->row_resolution[patch->block.rows.first];
    double last = patch->row_resolution[patch->block.rows.end - 1];
    return nt_term_fade(work->fractal, term, first > last ? first : last) > 0;
}

#define EACH_TERM_SHOWN(term, work) /* NOLINTNEXTLINE */                      \
    for (nt_term term = nt_first_term((work)->fractal); is_shown(work, term); \
         (term) = nt_next_term((work)->fractal, term))

/* Leaves the sum in the scratch. Returns what the octaves add on average, beyond what it holds. */
static double sum_octaves(const job *work)
{
    const nt_block_positions *patch = work->patch;
    tally sum = open_tally(work->scratch->sum, patch);
    double level = work->mean;
    double amplitude_so_far = 0;
    EACH_TERM_SHOWN(term, work) {
        if (work->fractal->shape == NT_FBM &&
            nt_term_fade(work->fractal, term, patch->least_resolution) == 1) {
            add_octave(work, term, term.amplitude, &sum);
            level -= term.amplitude * work->mean;
        } else {
            fold_octave(work, term, amplitude_so_far);
        }
        amplitude_so_far += term.amplitude;
    }
    close_tally(&sum, patch);
    return level;
}

/* The same for an eroded fractal. */
static double erode(const job *work)
{
    nt_block_positions *patch = work->patch;
    const double extreme = nt_noise_types[NT_SIMPLEX].extreme[patch->dimensions - 2][NT_SMOOTHER];
    nt_erosion erosion = {.simplex_scale = (float)(1 / extreme)};
    EACH_TERM_SHOWN(term, work) {
        nt_frame *frame = &erosion.frames[term.index];
        nt_frame_init(frame, &(nt_octave){term.index, term.frequency, true, NT_REPEAT_NONE},
                      work->source, patch);
        frame->amplitude = (float)term.amplitude;
        fade_rows(work, term, erosion.row_fades[term.index]);
        erosion.count++;
    }
    if (erosion.count == 0) {
        clear(work->scratch->sum, patch->block.rows, patch);
    } else {
        nt_patch_fill(patch, false);
        (*eroding[patch->isa])(&erosion, patch, work->scratch->sum);
    }
    return work->mean;
}

void nt_fractal_sample(const nt_fractal *fractal, const nt_source *source, const double range[2],
                       nt_block_positions *patch, nt_fractal_scratch *scratch, nt_samples *out)
{
    const job work = {fractal, source, patch, scratch, nt_octave_mean(fractal, patch->dimensions)};
    const double level = fractal->eroded ? erode(&work) : sum_octaves(&work);
    summing[patch->isa]->finish(scratch->sum, (float)level, range, patch, out);
}
