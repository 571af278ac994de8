/* From the quickest method to the slowest:
 *
 *   literals     for noise, in which a search for matches finds nothing
 *   the matcher  for gentler ground, where half or more of the residuals are zero
 *   libdeflate   at level 1 for smooth elevations; at level 6, and thirty times the cost of
 *                literals, for long patterns and for colours; at level 7 for gentle 16-bit slopes
 *
 * The thresholds aim to keep a noisy tile within 3% of libpng's default size, and a flat one within
 * 25%. `make bench-sizes` checks them. */
#include "deflate.h"

#include "survey.h"

#include <libdeflate.h>

enum {
    QUICK_LEVEL = 1,
    THOROUGH_LEVEL = 6,
    DEEP_LEVEL = 7,
    SMALL_SIZE = 2048,    /* below it, the code for every byte costs too much to describe */
    LARGE_SIZE = 4 << 20, /* above it, libdeflate takes a tenth of a second */
};

bool nt_deflater_init(nt_deflater *deflater, nt_isa isa)
{
    static const nt_image_kernels *const kernels[] = {NT_LIST_PER_ISA(nt_image_kernels)};
    deflater->kernels = kernels[isa];
    deflater->thorough = libdeflate_alloc_compressor(THOROUGH_LEVEL);
    deflater->quick = libdeflate_alloc_compressor(QUICK_LEVEL);
    deflater->deep = libdeflate_alloc_compressor(DEEP_LEVEL);
    return deflater->thorough && deflater->quick && deflater->deep;
}

void nt_deflater_release(nt_deflater *deflater)
{
    libdeflate_free_compressor(deflater->thorough);
    libdeflate_free_compressor(deflater->quick);
    libdeflate_free_compressor(deflater->deep);
}

typedef struct {
    nt_deflater *deflater;
    const nt_png_rows *rows;
    nt_png_survey survey;
} task;

typedef enum { LITERALS, MATCHER } own_method;

static void prepare(task *work, nt_filter filter)
{
    nt_png_filter(work->rows, work->deflater->kernels, filter);
    nt_png_survey_take(&work->survey, work->rows->filtered, work->rows->size);
}

static uint8_t *put_own_blocks(const task *work, own_method method, bool last)
{
    const nt_png_rows *rows = work->rows;
    nt_deflater *deflater = work->deflater;
    nt_bits bits = {.next = rows->out};
    if (method == MATCHER) {
        nt_matcher_put(&deflater->matcher, &bits, deflater->kernels, &work->survey.codes,
                       rows->filtered, rows->size);
    } else {
        nt_block_put_literals(&bits, deflater->kernels, &work->survey.codes, rows->filtered,
                              rows->size);
    }
    nt_block_put_end(&bits, last);
    return bits.next;
}

static uint8_t *put_with(struct libdeflate_compressor *compressor, const nt_png_rows *rows)
{
    return rows->out + libdeflate_deflate_compress(compressor, rows->filtered, rows->size,
                                                   rows->out, nt_block_bound(rows->size));
}

static double bits_per_byte(const nt_png_rows *rows, const uint8_t *end)
{
    return 8 * (double)(end - rows->out) / (double)rows->size;
}

/* The bytes of a wide pixel differ in kind. Literals give them all one code, and so lose more to
 * matches than the survey sees. */
static bool deserves_search(const task *work)
{
    double worthwhile = nt_image_pixel_size(work->rows->shape) > 1 ? 0.0125 : 0.05;
    return work->survey.match_saving > worthwhile || work->survey.literal_bits < 2;
}

/* On such ground Paeth keeps changing its neighbour, which breaks up the matches. */
static bool is_smooth_and_steep(const nt_png_survey *survey)
{
    return survey->match_saving > 0.085 && survey->literal_bits > 3.3;
}

/* Smooth elevations, as of a sea floor, gain so much from Up that a quick search is enough. */
static bool is_smooth_elevation(const task *work)
{
    const nt_png_survey *survey = &work->survey;
    double least_saving = survey->literal_bits > 3.5 ? 0.06 : 0.11;
    return nt_image_pixel_size(work->rows->shape) == 3 && survey->zeros > 0.5 &&
           survey->zeros < 0.78 && survey->literal_bits > 1.5 &&
           survey->match_saving > least_saving && survey->match_saving < 0.25;
}

/* A noisy image that is rich in matches needs the best of them, to keep within 3%. */
static bool suits_matcher(const nt_png_survey *survey)
{
    return survey->zeros >= 0.45 && (survey->literal_bits < 2.6 || survey->match_saving < 0.075);
}

/* The matcher falls far behind on long patterns. They show themselves by shrinking to very little,
 * in all or for each residual that is not zero. */
static bool may_hold_patterns(const nt_png_survey *survey, double bits)
{
    return bits < 0.7 || bits < 4 * (1 - survey->zeros);
}

/* Gentle slopes at 16 bits repeat so often that the best match lies behind many poorer ones. */
static bool holds_gentle_slopes(const task *work, double bits)
{
    return nt_image_pixel_size(work->rows->shape) == 6 && bits < 1.2;
}

/* libdeflate's short matches can cost more than the literals that they replace. */
static uint8_t *put_thorough(const task *work)
{
    const uint8_t *literals_end = put_own_blocks(work, LITERALS, true);
    uint8_t *end = put_with(work->deflater->thorough, work->rows);
    return end < literals_end ? end : put_own_blocks(work, LITERALS, true);
}

/* Steps can pass for smooth ground. Then Up falls short of what the survey promised for Paeth. */
static uint8_t *put_smooth(const task *work)
{
    const double promised_bits = work->survey.literal_bits * (1 - work->survey.match_saving);
    nt_png_filter(work->rows, work->deflater->kernels, NT_FILTER_UP);
    uint8_t *end = put_with(work->deflater->quick, work->rows);
    if (bits_per_byte(work->rows, end) < promised_bits) {
        return end;
    }
    nt_png_filter(work->rows, work->deflater->kernels, NT_FILTER_PAETH);
    return put_thorough(work);
}

static uint8_t *put_gentle(const task *work)
{
    uint8_t *end = put_own_blocks(work, MATCHER, true);
    if (work->survey.zeros >= 0.99) { /* a nearly constant image has little to lose */
        return end;
    }
    const double bits = bits_per_byte(work->rows, end);
    if (holds_gentle_slopes(work, bits)) {
        return put_with(work->deflater->deep, work->rows);
    }
    return may_hold_patterns(&work->survey, bits) ? put_thorough(work) : end;
}

static uint8_t *put_searched(task *work)
{
    if (is_smooth_elevation(work)) {
        return put_smooth(work);
    }
    if (is_smooth_and_steep(&work->survey)) {
        prepare(work, NT_FILTER_UP);
        return put_thorough(work);
    }
    return suits_matcher(&work->survey) ? put_gentle(work) : put_thorough(work);
}

uint8_t *nt_deflate(nt_deflater *deflater, const nt_png_rows *rows)
{
    task work = {.deflater = deflater, .rows = rows};
    prepare(&work, NT_FILTER_PAETH);
    if (rows->size < SMALL_SIZE) {
        return put_with(deflater->thorough, rows);
    }
    if (rows->size > LARGE_SIZE) {
        /* Here it takes a large saving to make up for the time. */
        return put_own_blocks(&work, work.survey.match_saving > 0.25 ? MATCHER : LITERALS, true);
    }
    return deserves_search(&work) ? put_searched(&work) : put_own_blocks(&work, LITERALS, true);
}

/* libdeflate writes only whole streams. */
uint8_t *nt_deflate_part(nt_deflater *deflater, const nt_png_rows *rows)
{
    task work = {.deflater = deflater, .rows = rows};
    prepare(&work, NT_FILTER_PAETH);
    return put_own_blocks(&work, deserves_search(&work) ? MATCHER : LITERALS, false);
}
