/* Gives inherited streams their width.
 *
 * A stream is cut into the cells around it at the levels where it is about as wide as they are. It
 * has stopped bending by then, so finer levels only interpolate it. */
#include "landform.h"

#include <stdlib.h>

/* Half a stream's width, in cells. */
#define NARROWEST 0.6F
#define WIDEST 1.9F

enum { FARTHEST = 4 }; /* twice the widest: NT_NO_CHANNEL lies there */

_Static_assert(NT_INHERITING_REACH + FARTHEST + 2 <= NT_APRON, "the apron must hold every cause");

static float half_width_at(const nt_cell *stream, float scale)
{
    const float tidal = nt_tidalness(stream, scale);
    return nt_half_width(stream->flow, scale) * (1 + 3 * tidal * tidal);
}

typedef struct {
    const nt_cell *from, *to;
    nt_point start, along; /* in cells, from the first cell's centre */
    float half_width[2];   /* in cells, at each end */
    float depth;
} stretch;

static void cut_cell(nt_sheet_draft *draft, const stretch *stream, int index, nt_point centre,
                     bool levels)
{
    const nt_point along = stream->along;
    const nt_point offset = {centre.x - stream->start.x, centre.y - stream->start.y};
    const float t = nt_within((offset.x * along.x + offset.y * along.y) /
                                  (along.x * along.x + along.y * along.y + 1e-9F),
                              0, 1);
    const float distance = nt_length((nt_point){offset.x - t * along.x, offset.y - t * along.y});
    const float half_width =
        stream->half_width[0] + t * (stream->half_width[1] - stream->half_width[0]);
    nt_cell *cell = &draft->cells[index];
    const float channel = 1 - distance * distance / (half_width * half_width);
    if (stream->half_width[0] >= NARROWEST && channel > cell->channel) {
        cell->channel = channel;
        cell->channel_depth = stream->depth;
        cell->channel_flow = stream->from->flow;
    }
    /* The nearest bank wins. `guess` holds how far it is, and `expected` its water level. */
    if (levels && distance - half_width < draft->guess[index]) {
        draft->guess[index] = distance - half_width;
        draft->expected[index] =
            stream->from->surface + t * (stream->to->surface - stream->from->surface);
    }
}

static void cut_stretch(nt_sheet_draft *draft, int column, int row, bool levels)
{
    const nt_cell *from = &draft->cells[row * NT_DRAFT_SIDE + column];
    const nt_cell *to = from + nt_offset(from->receiver, NT_DRAFT_SIDE);
    const float size = draft->cell_size[row];
    const float half_width = half_width_at(from, draft->scale);
    if (half_width > WIDEST * size || (!levels && half_width < NARROWEST * size)) {
        return;
    }
    const nt_point point = nt_point_in(from);
    const bool is_main = to->flow < 2 * from->flow && nt_has_receiver(to);
    const stretch stream = {
        from,
        to,
        {point.x - 0.5F, point.y - 0.5F},
        nt_link(from, to, from->receiver),
        {half_width / size,
         nt_smaller((is_main ? half_width_at(to, draft->scale) : half_width) / size, WIDEST)},
        nt_river_depth(from->flow, draft->scale)};
    const int radius = half_width < NARROWEST * size ? 2 : FARTHEST;
    const int step_x = nt_step_x[from->receiver];
    const int step_y = nt_step_y[from->receiver];
    for (int y = (step_y < 0 ? -1 : 0) - radius; y <= (step_y > 0) + radius; y++) {
        for (int x = (step_x < 0 ? -1 : 0) - radius; x <= (step_x > 0) + radius; x++) {
            cut_cell(draft, &stream, (row + y) * NT_DRAFT_SIDE + column + x,
                     (nt_point){(float)x, (float)y}, levels);
        }
    }
}

#define LEVELLED_CELLS 1.6F

/* Interpolation blurs a valley's floor, so the ground is brought back to the water's edge. */
static void level_banks(nt_sheet_draft *draft)
{
    for (int i = 0; i < NT_DRAFT_CELLS; i++) {
        nt_cell *cell = &draft->cells[i];
        const float t = nt_within(1 - draft->guess[i] / LEVELLED_CELLS, 0, 1);
        if (t > 0 && cell->receiver == NT_HILLSLOPE && cell->depth <= 0) {
            const float share = t * t * (3 - 2 * t);
            cell->surface += share * (draft->expected[i] - cell->surface);
            cell->depth *= 1 - share;
        }
    }
}

void nt_cut_channels(nt_sheet_draft *draft, bool starts_streams)
{
    for (int i = 0; !starts_streams && i < NT_DRAFT_CELLS; i++) {
        draft->guess[i] = INFINITY;
    }
    for (int row = FARTHEST + 1; row < NT_DRAFT_SIDE - FARTHEST - 1; row++) {
        for (int column = FARTHEST + 1; column < NT_DRAFT_SIDE - FARTHEST - 1; column++) {
            const nt_cell *cell = &draft->cells[row * NT_DRAFT_SIDE + column];
            if (cell->round == 0 && nt_has_receiver(cell) && cell->depth <= 0 &&
                cell->flow >= nt_least_stream(draft->scale)) {
                cut_stretch(draft, column, row, !starts_streams);
            }
        }
    }
    if (!starts_streams) {
        level_banks(draft);
    }
}
