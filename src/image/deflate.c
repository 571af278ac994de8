/* From the quickest method to the slowest:
 *
 *   runs       for residuals that are nearly all zero: blocks, sea, the deepest zooms
 *   literals   for noise, in which a search for matches finds nothing
 *   libdeflate for all between, at ten to fifty times the cost
 *
 * The thresholds keep a noisy tile within 3% of libpng's default size and a flat one within 25%.
 * `make bench-sizes` checks them. */
#include "deflate.h"

#include "survey.h"

#include <libdeflate.h>

enum {
    QUICK_LEVEL = 2,
    THOROUGH_LEVEL = 6,
    SMALL_SIZE = 2048,    /* below it, the code for every byte costs too much to describe */
    LARGE_SIZE = 4 << 20, /* above it, a search takes a tenth of a second */
};

static const double runs_beat_search = 0.99; /* from this share of zeros */
static const double runs_beat_literals = 0.85;
static const double noisy_bits = 2; /* for each byte, once compressed */

bool nt_deflater_init(nt_deflater *deflater, nt_isa isa)
{
    static const nt_image_kernels *const kernels[] = {NT_LIST_PER_ISA(nt_image_kernels)};
    *deflater = (nt_deflater){kernels[isa], libdeflate_alloc_compressor(QUICK_LEVEL),
                              libdeflate_alloc_compressor(THOROUGH_LEVEL)};
    return deflater->quick && deflater->thorough;
}

void nt_deflater_release(nt_deflater *deflater)
{
    libdeflate_free_compressor(deflater->quick);
    libdeflate_free_compressor(deflater->thorough);
}

typedef struct {
    const nt_deflater *deflater;
    const nt_png_rows *rows;
    nt_png_survey survey;
} task;

static void prepare(task *work, nt_filter filter)
{
    nt_png_filter(work->rows, work->deflater->kernels, filter);
    nt_png_survey_take(&work->survey, work->rows->filtered, work->rows->size);
}

static uint8_t *put_own_block(const task *work, bool last)
{
    const nt_png_rows *rows = work->rows;
    nt_bits bits = {.next = rows->out};
    if (work->survey.zeros >= runs_beat_literals) {
        nt_block_put_runs(&bits, rows->filtered, rows->size);
    } else {
        nt_block_put_literals(&bits, work->deflater->kernels, &work->survey.codes, rows->filtered,
                              rows->size);
    }
    nt_block_put_end(&bits, last);
    return bits.next;
}

static uint8_t *search(const nt_png_rows *rows, struct libdeflate_compressor *compressor)
{
    return rows->out + libdeflate_deflate_compress(compressor, rows->filtered, rows->size,
                                                   rows->out, nt_block_bound(rows->size));
}

static double bits_per_byte(const nt_png_rows *rows, const uint8_t *end)
{
    return 8 * (double)(end - rows->out) / (double)rows->size;
}

/* The quick search serves flat noise. It falls far behind on long patterns, which show themselves
 * by shrinking to very little, in all or for each residual that is not zero. */
static bool is_flat_noise(const nt_png_survey *survey, double bits)
{
    return bits < noisy_bits && bits > 0.7 && bits > 4 * (1 - survey->zeros);
}

/* On smooth, steep ground Paeth keeps changing its neighbour, which breaks up the matches. */
static bool is_smooth_and_steep(const nt_png_survey *survey)
{
    return survey->match_saving > 0.085 && survey->literal_bits > 3.3;
}

static uint8_t *put_searched(task *work)
{
    const nt_png_survey *survey = &work->survey;
    if (is_smooth_and_steep(survey)) {
        prepare(work, NT_FILTER_UP);
    } else if (survey->literal_bits * (1 - survey->match_saving) < 1.1 * noisy_bits) {
        uint8_t *end = search(work->rows, work->deflater->quick);
        if (is_flat_noise(survey, bits_per_byte(work->rows, end))) {
            return end;
        }
    }
    /* Short matches can cost more than the literals that they replace. */
    uint8_t *end = search(work->rows, work->deflater->thorough);
    return bits_per_byte(work->rows, end) < survey->literal_bits ? end : put_own_block(work, true);
}

/* The bytes of a wide pixel differ in kind. Literals give them all one code, and so lose more to
 * matches than the survey sees. */
static bool deserves_search(const task *work)
{
    const nt_png_survey *survey = &work->survey;
    if (survey->zeros >= runs_beat_search) {
        return false;
    }
    if (work->rows->size > LARGE_SIZE) {
        return survey->match_saving > 0.3;
    }
    double worthwhile = nt_image_pixel_size(work->rows->shape) > 1 ? 0.0125 : 0.05;
    return survey->match_saving > worthwhile || survey->literal_bits < noisy_bits;
}

uint8_t *nt_deflate(const nt_deflater *deflater, const nt_png_rows *rows)
{
    task work = {.deflater = deflater, .rows = rows};
    prepare(&work, NT_FILTER_PAETH);
    if (rows->size < SMALL_SIZE) {
        return search(rows, deflater->thorough);
    }
    return deserves_search(&work) ? put_searched(&work) : put_own_block(&work, true);
}

/* libdeflate writes only whole streams. */
uint8_t *nt_deflate_part(const nt_deflater *deflater, const nt_png_rows *rows)
{
    task work = {.deflater = deflater, .rows = rows};
    prepare(&work, NT_FILTER_PAETH);
    return put_own_block(&work, false);
}
