#include "format/png/guard.h"
#include "greys.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SIGNATURE_SIZE = 8, PIXEL_SIZE = 8 /* RGBA, of 16 bits each */ };

/* A tint or a stray mark does not make a picture coloured: that takes one pixel in a hundred whose
 * channels differ by this much, of 255. */
enum { LEAST_CHROMA = 24, COLOURED_ONE_IN = 100 };

typedef struct {
    nt_bytes unread;
    nt_picture_decoding decoding;
    nt_greys *greys;
    size_t coloured; /* pixels */
    uint8_t *row;
    nt_error *error;
} reader;

static void give_up(png_structp png, const char *message)
{
    const reader *job = png_get_error_ptr(png);
    if (errno == ENOMEM) {
        nt_fail_memory(job->error);
    } else {
        nt_refuse(job->error, NULL, "the PNG is damaged: %s", message);
    }
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, const char *message)
{
    (void)png;
    (void)message;
}

static void take_bytes(png_structp png, png_bytep out, size_t size)
{
    reader *job = png_get_io_ptr(png);
    if (size > job->unread.size) {
        png_error(png, "the file ends too soon");
    }
    memcpy(out, job->unread.data, size);
    job->unread.data += size;
    job->unread.size -= size;
}

/* Luma by the weights of Rec. 709, in whole numbers so that a grey keeps its value exactly. */
static float grey_of(const uint8_t *pixel, bool *coarse)
{
    double samples[4];
    for (size_t i = 0; i < 4; i++) {
        samples[i] = png_get_uint_16(pixel + 2 * i);
        *coarse &= pixel[2 * i] == pixel[2 * i + 1];
    }
    const double luma = 2126 * samples[0] + 7152 * samples[1] + 722 * samples[2];
    return (float)(luma * samples[3] / (10000.0 * UINT16_MAX * UINT16_MAX));
}

static float value_of(const reader *job, const uint8_t *pixel)
{
    const int red = pixel[0], green = pixel[2], blue = pixel[4], alpha = pixel[6];
    const int code = red << 16 | green << 8 | blue;
    switch (job->decoding) {
    case NT_DECODE_TERRAIN_RGB:
        return alpha == 0 ? NAN : (float)(code / 10.0 - 10000);
    case NT_DECODE_TERRARIUM:
        return alpha == 0 ? NAN : (float)(code / 256.0 - 32768);
    case NT_DECODE_REGION:
        return (float)(red * alpha / 255 << 16 | green * alpha / 255 << 8 | blue * alpha / 255);
    default:
        return grey_of(pixel, &job->greys->is_coarse);
    }
}

static bool is_coloured(const uint8_t *pixel)
{
    return pixel[6] > 0 &&
           (abs(pixel[0] - pixel[2]) >= LEAST_CHROMA || abs(pixel[4] - pixel[2]) >= LEAST_CHROMA);
}

/* A pass holds some of the columns of some of the rows. */
static void read_pass(png_structp png, reader *job, const int first[2], const int step[2])
{
    const int *size = job->greys->size;
    for (int y = first[1]; y < size[1] && first[0] < size[0]; y += step[1]) {
        png_read_row(png, job->row, NULL);
        float *out = job->greys->at + (ptrdiff_t)y * size[0];
        const uint8_t *pixel = job->row;
        for (int x = first[0]; x < size[0]; x += step[0], pixel += PIXEL_SIZE) {
            out[x] = value_of(job, pixel);
            job->coloured += is_coloured(pixel);
        }
    }
}

static void read_pixels(png_structp png, png_infop info, reader *job)
{
    png_set_expand_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT16_MAX, PNG_FILLER_AFTER);
    png_read_update_info(png, info);
    if (png_get_interlace_type(png, info) == PNG_INTERLACE_NONE) {
        read_pass(png, job, (int[]){0, 0}, (int[]){1, 1});
        return;
    }
    for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; pass++) {
        read_pass(png, job, (int[]){PNG_PASS_START_COL(pass), PNG_PASS_START_ROW(pass)},
                  (int[]){PNG_PASS_COL_OFFSET(pass), PNG_PASS_ROW_OFFSET(pass)});
    }
}

static bool make_room(reader *job, size_t width, size_t height)
{
    if (!nt_allocate_greys(job->greys, width, height, job->error)) {
        return false;
    }
    job->row = malloc(width * PIXEL_SIZE);
    return job->row != NULL || nt_fail_memory(job->error);
}

static bool decode(png_structp png, png_infop info, void *context)
{
    reader *job = context;
    png_set_read_fn(png, job, take_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); /* make_room says it better */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); /* all optional but tRNS */
    png_read_info(png, info);
    if (!make_room(job, png_get_image_width(png, info), png_get_image_height(png, info))) {
        return false;
    }
    read_pixels(png, info, job);
    return true;
}

bool nt_is_png(nt_bytes file)
{
    return file.size >= SIGNATURE_SIZE && png_sig_cmp(file.data, 0, SIGNATURE_SIZE) == 0;
}

bool nt_read_png(nt_bytes file, nt_picture_decoding decoding, nt_greys *greys, nt_error *error)
{
    greys->is_coarse = greys->facts.is_brightness = decoding == NT_DECODE_PLAIN;
    reader job = {file, decoding, greys, .error = error};
    errno = 0; /* libpng fails alike for a bad file and for want of memory */
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &job, give_up, ignore_warning);
    png_infop info = png_create_info_struct(png);
    const bool ok = info != NULL ? nt_png_guard(decode, png, info, &job) : nt_fail_memory(error);
    png_destroy_read_struct(&png, &info, NULL);
    free(job.row);
    greys->facts.is_coloured =
        greys->facts.is_brightness && job.coloured * COLOURED_ONE_IN > nt_greys_count(greys);
    return ok;
}
