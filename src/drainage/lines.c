/* Streams too narrow for the lattice, drawn as lines. */
#include "landform.h"
#include "reading.h"

enum { LEAST_LINE_CELLS = 40 };

/* How strongly a map draws a stream: by its rank among those in view. */
static float prominence(const nt_cell *stream, float cell_area)
{
    const float rank = sqrtf(sqrtf(stream->flow / cell_area));
    return nt_within((rank - 3) / 6, 0, 1.25F);
}

static void draw_line(const nt_reading *read, const nt_cell *stream, const int cell[2],
                      const nt_span near[2], float cell_area)
{
    const nt_point start = nt_point_in(stream);
    const nt_point along =
        nt_link(stream, stream + nt_offset(stream->receiver, NT_SHEET_SIDE), stream->receiver);
    const float strength = prominence(stream, cell_area);
    for (int row = near[1].first; row < near[1].end; row++) {
        for (int column = near[0].first; column < near[0].end; column++) {
            const nt_axis_sample *x = &read->samples[0][column];
            const nt_axis_sample *y = &read->samples[1][row];
            const nt_point offset = {(float)(x->cell - cell[0]) + x->fraction - start.x,
                                     (float)(y->cell - cell[1]) + y->fraction - start.y};
            const float t = nt_within((offset.x * along.x + offset.y * along.y) /
                                          (along.x * along.x + along.y * along.y + 1e-9F),
                                      0, 1);
            const float pixels =
                nt_length((nt_point){offset.x - t * along.x, offset.y - t * along.y}) /
                nt_smaller(read->pixel_cells, 1);
            const float drawn =
                read->quantity == NT_DRAINED_FLOW
                    ? (pixels < 0.71F ? nt_square_kilometres(stream->flow) : 0)
                    : nt_smaller(strength, 1) * nt_within(nt_larger(strength, 1) - pixels, 0, 1);
            const int i = row * NT_BLOCK + column;
            float *out = &read->out->channels[0].at[i];
            *out = read->ground->channels[0].at[i] < 0 ? *out
                                                       : nt_larger(*out, drawn * x->fade * y->fade);
        }
    }
}

/* The pixels of `span` that a stream in this cell could touch. */
static nt_span pixels_near(const nt_axis_sample *samples, nt_span span, int cell)
{
    while (span.first < span.end && samples[span.first].cell < cell - 3) {
        span.first++;
    }
    while (span.end > span.first && samples[span.end - 1].cell > cell + 3) {
        span.end--;
    }
    return span;
}

void nt_draw_streams(const nt_reading *read, const nt_sheet *sheet, const nt_span spans[2])
{
    const nt_land *land = read->land;
    const float least = nt_least_stream(nt_landform_scale(land->ground.width));
    const nt_axis_sample *xs = read->samples[0];
    const nt_axis_sample *ys = read->samples[1];
    const nt_projection *projection = nt_tile_projection(land->ground.surface);
    for (int y = ys[spans[1].first].cell - 3; y <= ys[spans[1].end - 1].cell + 3; y++) {
        const double v =
            (double)(ys[spans[1].first].sheet * NT_SHEET + y - NT_APRON) / read->across;
        const float size = (float)(land->ground.width * projection->ground_scale(v)) / read->across;
        const nt_span rows = pixels_near(ys, spans[1], y);
        for (int x = xs[spans[0].first].cell - 3; x <= xs[spans[0].end - 1].cell + 3; x++) {
            const nt_cell *stream = &sheet->cells[y * NT_SHEET_SIDE + x];
            if (nt_has_receiver(stream) && stream->cells >= LEAST_LINE_CELLS &&
                stream->flow >= least) {
                draw_line(read, stream, (int[]){x, y},
                          (nt_span[]){pixels_near(xs, spans[0], x), rows}, size * size);
            }
        }
    }
}
