/* Each thread renders and encodes a band, and then waits for its turn to write it. */
#include "bands.h"

#include "parallel.h"
#include "sample/evaluator.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/param.h>

enum {
    MEMORY_BUDGET = 160 << 20,
    NOISE_MEMORY = 2 << 20,  /* each thread's, whatever the band */
    WORLD_MEMORY = 24 << 20, /* the same for the largest world */
    COPIES_OF_A_BAND = 5,    /* pixels, residuals, the deflate stream and its chunk, at worst */
    MAX_BAND_ROWS = 64,
    MIN_BAND_ROWS = 4,
    /* The one that it builds, and the one above. It copies only from neighbours already kept. */
    SHEETS_PER_THREAD = 2,
    LEAST_SHEET_MEMORY = 48 << 20, /* for a climate, and a path down from the root */
    MOST_DRAINING_THREADS = 8,
};

typedef struct {
    const nt_spec *spec;
    nt_tiling bands;
    bool is_tiled; /* so the bands' height is fixed */
    nt_band_writer *write;
    void *context;

    pthread_mutex_t lock; /* guards the writing, and the rest */
    pthread_cond_t turn_passed;
    uint64_t turn;
    nt_height_stats stats;
} image;

static size_t band_memory(const nt_tiling *bands)
{
    return COPIES_OF_A_BAND * bands->width * bands->height * nt_image_pixel_size(&bands->image);
}

/* Keeps within the budget by making the bands thinner, and failing that, by using fewer threads. */
static void plan_bands(image *work, size_t *threads)
{
    size_t fixed_memory = work->spec->world ? WORLD_MEMORY : NOISE_MEMORY;
    while (*threads > 1 && *threads * (fixed_memory + band_memory(&work->bands)) > MEMORY_BUDGET) {
        if (!work->is_tiled && work->bands.height > MIN_BAND_ROWS) {
            work->bands.height /= 2;
        } else {
            --*threads;
        }
    }
}

/* A row of sheets can be too large to keep, so each band builds it anew, and tall bands matter. The
 * budget holds one thread, and sheets get the rest of it. More threads add to it: any that shared
 * it would leave too little for sheets, and spend their time on building them again. */
static void plan_drained_bands(image *work, size_t draining_memory, nt_run_options *options)
{
    const size_t held_memory = SHEETS_PER_THREAD * NT_TYPICAL_ENTRY_SIZE;
    const size_t room = MEMORY_BUDGET - MIN(draining_memory, MEMORY_BUDGET);
    work->bands.height = work->is_tiled ? work->bands.height : nt_sweep_rows(work->spec);
    while (!work->is_tiled && work->bands.height > MAX_BAND_ROWS &&
           band_memory(&work->bands) + LEAST_SHEET_MEMORY > room) {
        work->bands.height /= 2;
    }
    options->threads = MIN(options->threads, MOST_DRAINING_THREADS);
    const size_t spare = room - MIN(band_memory(&work->bands) + held_memory, room);
    options->sheet_memory = spare + options->threads * held_memory;
}

static bool write_band(image *work, const nt_band *band, nt_error *error)
{
    work->stats.min = fmin(work->stats.min, band->stats.min);
    work->stats.max = fmax(work->stats.max, band->stats.max);
    work->stats.sum += band->stats.sum;
    return work->write(work->context, band, error);
}

static nt_task_outcome process_band(void *context, const nt_worker *worker, uint64_t index,
                                    nt_error *error)
{
    image *work = context;
    nt_band band = {0};
    bool ok = nt_render_band(worker->renderer, work->spec, nt_rectangle_at(&work->bands, index),
                             &band, error);

    /* A band that failed takes its turn too, or the later ones would wait for ever. */
    pthread_mutex_lock(&work->lock);
    while (work->turn != index) {
        pthread_cond_wait(&work->turn_passed, &work->lock);
    }
    ok = ok && write_band(work, &band, error);
    work->turn++;
    pthread_cond_broadcast(&work->turn_passed);
    pthread_mutex_unlock(&work->lock);

    free(band.bytes.data);
    return ok ? NT_TASK_DONE : NT_TASK_FAILED;
}

bool nt_write_bands(const nt_spec *spec, size_t tile_side, nt_run_options options,
                    nt_band_writer *write, void *context, nt_height_stats *stats, nt_error *error)
{
    const nt_image_shape shape = nt_spec_shape(spec);
    image work = {.spec = spec,
                  .bands = tile_side > 0 ? (nt_tiling){shape, tile_side, tile_side}
                                         : (nt_tiling){shape, shape.width, MAX_BAND_ROWS},
                  .is_tiled = tile_side > 0,
                  .write = write,
                  .context = context,
                  .lock = PTHREAD_MUTEX_INITIALIZER,
                  .turn_passed = PTHREAD_COND_INITIALIZER,
                  .stats = {INFINITY, -INFINITY, 0}};
    if (nt_sweep_rows(spec) > MAX_BAND_ROWS) {
        plan_drained_bands(&work, nt_evaluating_memory(&spec->field), &options);
    } else {
        plan_bands(&work, &options.threads);
    }
    const bool ok =
        nt_run_tasks(&options, nt_rectangle_count(&work.bands), process_band, &work, error);
    *stats = work.stats;
    return ok;
}
