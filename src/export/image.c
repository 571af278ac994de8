/* One image: each thread renders and encodes a band of rows, and the bands are written in order. */
#include "draft.h"
#include "graph/drains.h"
#include "parallel.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>

enum {
    MEMORY_BUDGET = 160 << 20,
    NOISE_MEMORY = 2 << 20,  /* each thread's, whatever the band */
    WORLD_MEMORY = 24 << 20, /* the same for the largest world */
    COPIES_OF_A_BAND = 5,    /* pixels, residuals, the deflate stream and its chunk, at worst */
    MAX_BAND_ROWS = 64,
    MIN_BAND_ROWS = 4,
    SHEETS_PER_THREAD = 2, /* the one that it builds, and the one above */
};

typedef struct {
    const nt_spec *spec;
    const nt_format *format;
    nt_image_shape shape;
    size_t band_rows;

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t turn_passed;
    uint64_t turn;
    nt_draft file;
    nt_checksum checksum;
    nt_height_stats stats;
} image;

/* Keeps within the budget by making the bands thinner, and failing that, by using fewer threads. */
static void plan_bands(image *work, size_t *threads)
{
    size_t row_memory = COPIES_OF_A_BAND * nt_image_row_size(&work->shape);
    size_t fixed_memory = work->spec->world ? WORLD_MEMORY : NOISE_MEMORY;
    work->band_rows = MAX_BAND_ROWS;
    while (*threads > 1 &&
           *threads * (fixed_memory + work->band_rows * row_memory) > MEMORY_BUDGET) {
        if (work->band_rows > MIN_BAND_ROWS) {
            work->band_rows /= 2;
        } else {
            --*threads;
        }
    }
}

/* A row of sheets can be too large to keep, so each band builds it anew, unless it runs beside
 * another that does. Tall bands therefore matter more than many threads. Sheets get the rest. */
static void plan_drained_bands(image *work, size_t draining_memory, nt_run_options *options)
{
    const size_t row_memory = COPIES_OF_A_BAND * nt_image_row_size(&work->shape);
    const size_t held_memory = SHEETS_PER_THREAD * nt_sheet_bytes();
    work->band_rows = nt_sweep_rows(work->spec);
    for (;;) {
        const size_t used = options->threads * (draining_memory + work->band_rows * row_memory);
        const bool is_least = options->threads == 1 && work->band_rows == MAX_BAND_ROWS;
        if (used + options->threads * held_memory <= MEMORY_BUDGET || is_least) {
            options->sheet_memory = used < MEMORY_BUDGET ? MEMORY_BUDGET - used : held_memory;
            return;
        }
        if (options->threads > 2 || work->band_rows == MAX_BAND_ROWS) {
            options->threads--;
        } else {
            work->band_rows /= 2;
        }
    }
}

static bool write_band(image *work, const nt_band *band, nt_error *error)
{
    work->stats.min = fmin(work->stats.min, band->stats.min);
    work->stats.max = fmax(work->stats.max, band->stats.max);
    work->stats.sum += band->stats.sum;
    if (work->format->append_checksum) {
        work->format->append_checksum(&work->checksum, &band->checksum);
    }
    return nt_draft_write(&work->file, band->bytes, error);
}

static nt_task_outcome process_band(void *context, const nt_worker *worker, uint64_t index,
                                    nt_error *error)
{
    image *work = context;
    size_t first_row = index * work->band_rows;
    size_t rows_left = work->shape.height - first_row;
    size_t rows = rows_left < work->band_rows ? rows_left : work->band_rows;
    nt_band band = {0};
    bool ok = nt_render_band(worker->renderer, work->spec, first_row, rows, &band, error);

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

static bool write_bands(image *work, nt_run_options options, nt_error *error)
{
    const size_t draining_memory = nt_draining_memory(&work->spec->field);
    if (draining_memory > 0) {
        plan_drained_bands(work, draining_memory, &options);
    } else {
        plan_bands(work, &options.threads);
    }
    size_t count = (work->shape.height + work->band_rows - 1) / work->band_rows;
    return nt_run_tasks(&options, count, process_band, work, error);
}

static bool write_file(image *work, const nt_run_options *options, nt_error *error)
{
    const nt_format *format = work->format;
    nt_bytes head = {0};
    nt_bytes tail = {0};
    bool ok = (!format->encode_head || format->encode_head(&work->shape, &head, error)) &&
              nt_draft_write(&work->file, head, error) && write_bands(work, *options, error) &&
              (!format->encode_tail || format->encode_tail(&work->checksum, &tail, error)) &&
              nt_draft_write(&work->file, tail, error);
    free(head.data);
    free(tail.data);
    return ok;
}

bool nt_export_image(const nt_spec *spec, const char *path, const nt_run_options *options,
                     nt_height_stats *stats, nt_error *error)
{
    if (nt_format_of(spec->format)->is_vector) {
        return nt_refuse(error, NULL, "a vector tile is no image; `noisetile export` writes those");
    }
    image work = {.spec = spec,
                  .format = nt_format_of(spec->format),
                  .shape = nt_spec_shape(spec),
                  .lock = PTHREAD_MUTEX_INITIALIZER,
                  .turn_passed = PTHREAD_COND_INITIALIZER,
                  .stats = {INFINITY, -INFINITY, 0}};
    if (!nt_draft_open(&work.file, path, error)) {
        return false;
    }
    bool written = write_file(&work, options, error);
    *stats = work.stats;
    return nt_draft_close(&work.file, written, error);
}
