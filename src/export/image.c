/* One image, as a file. */
#include "bands.h"
#include "cog.h"
#include "draft.h"
#include "parallel.h"

#include <stdlib.h>

typedef struct {
    const nt_format *format;
    nt_draft *file;
    nt_checksum checksum;
} band_stream;

static bool append_band(void *context, const nt_band *band, nt_error *error)
{
    band_stream *stream = context;
    if (stream->format->append_checksum) {
        stream->format->append_checksum(&stream->checksum, &band->checksum);
    }
    return nt_draft_write(stream->file, band->bytes, error);
}

static bool write_in_order(const nt_spec *spec, nt_draft *file, const nt_run_options *options,
                           nt_height_stats *stats, nt_error *error)
{
    const nt_format *format = nt_format_of(spec->format);
    const nt_image_shape shape = nt_spec_shape(spec);
    band_stream stream = {.format = format, .file = file};
    nt_bytes head = {0};
    nt_bytes tail = {0};
    bool ok = (!format->encode_head || format->encode_head(&shape, &head, error)) &&
              nt_draft_write(file, head, error) &&
              nt_write_bands(spec, 0, *options, append_band, &stream, stats, error) &&
              (!format->encode_tail || format->encode_tail(&stream.checksum, &tail, error)) &&
              nt_draft_write(file, tail, error);
    free(head.data);
    free(tail.data);
    return ok;
}

typedef struct {
    const nt_spec *spec;
    nt_draft *file;
} whole_file;

static nt_task_outcome write_whole(void *context, const nt_worker *worker, uint64_t index,
                                   nt_error *error)
{
    (void)index;
    const whole_file *job = context;
    nt_bytes bytes = {0};
    const bool ok = nt_render_tile(worker->renderer, job->spec, &bytes, error) &&
                    nt_draft_write(job->file, bytes, error);
    free(bytes.data);
    return ok ? NT_TASK_DONE : NT_TASK_FAILED;
}

bool nt_export_whole(const nt_spec *spec, const char *path, const nt_run_options *options,
                     nt_error *error)
{
    nt_draft file;
    if (!nt_draft_open(&file, path, error)) {
        return false;
    }
    const bool written = nt_run_tasks(options, 1, write_whole, &(whole_file){spec, &file}, error);
    return nt_draft_close(&file, written, error);
}

bool nt_export_image(const nt_spec *spec, const char *path, const nt_run_options *options,
                     nt_height_stats *stats, nt_error *error)
{
    if (nt_spec_format(spec)->takes != NT_PIXELS) {
        return nt_refuse(error, NULL, "a vector tile is no image; `noisetile export` writes those");
    }
    nt_draft file;
    if (!nt_draft_open(&file, path, error)) {
        return false;
    }
    const bool written = (spec->format == NT_FORMAT_TIFF ? nt_write_cog : write_in_order)(
        spec, &file, options, stats, error);
    return nt_draft_close(&file, written, error);
}
