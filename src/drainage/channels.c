/* Gives inherited streams their width.
 *
 * A stream is cut into the cells around it at the levels where it is about as wide as they are. It
 * has stopped bending by then, so finer levels only interpolate it. */
#include "draft.h"

/* Half a stream's width, in cells. */
#define NARROWEST 0.6F
#define WIDEST 1.9F

enum { FARTHEST = 4 }; /* twice the widest: NT_NO_CHANNEL lies there */

_Static_assert(NT_INHERITING_REACH + FARTHEST + 2 <= NT_APRON, "the apron must hold every cause");

typedef struct {
    nt_point start, along; /* in cells, from the first cell's centre */
    float half_width[2];   /* in cells, at each end */
    float surface[2];
    float depth, flow;
} stretch;

/* For each cell of a hillslope, how far the nearest bank is, and the level of its water. */
static float *bank_distances(nt_sheet_draft *draft)
{
    return draft->scratch[0];
}

static float *bank_levels(nt_sheet_draft *draft)
{
    return draft->scratch[1];
}

static void cut_cell(nt_sheet_draft *draft, const stretch *stream, int cell, nt_point centre)
{
    const nt_point along = stream->along;
    const nt_point offset = {centre.x - stream->start.x, centre.y - stream->start.y};
    const float t = nt_nearest_along(along, offset);
    const float distance = nt_length((nt_point){offset.x - t * along.x, offset.y - t * along.y});
    const float half_width = nt_between(stream->half_width[0], stream->half_width[1], t);
    const float channel = 1 - distance * distance / (half_width * half_width);
    if (stream->half_width[0] >= NARROWEST && channel > draft->channel[cell]) {
        draft->channel[cell] = channel;
        draft->channel_depth[cell] = stream->depth;
        draft->channel_flow[cell] = stream->flow;
    }
    if (!draft->starts_streams && distance - half_width < bank_distances(draft)[cell]) {
        bank_distances(draft)[cell] = distance - half_width;
        bank_levels(draft)[cell] = nt_between(stream->surface[0], stream->surface[1], t);
    }
}

static void open_channels(nt_sheet_draft *draft)
{
    for (int i = 0; !draft->has_channels && i < NT_DRAFT_CELLS; i++) {
        draft->channel[i] = NT_NO_CHANNEL;
        draft->channel_depth[i] = draft->channel_flow[i] = 0;
    }
    draft->has_channels = true;
}

static float half_width_at(const nt_sheet_draft *draft, int cell, float size)
{
    return nt_tidal_half_width(draft->flow[cell], draft->surface[cell], draft->scale) / size;
}

static void cut_stretch(nt_sheet_draft *draft, int from, float size)
{
    const float half_width = half_width_at(draft, from, size);
    if (half_width > WIDEST || (draft->starts_streams && half_width < NARROWEST)) {
        return;
    }
    if (half_width >= NARROWEST) {
        open_channels(draft);
    }
    const int step_x = nt_step_x[draft->receiver[from]];
    const int step_y = nt_step_y[draft->receiver[from]];
    const int to = from + step_y * NT_DRAFT_SIDE + step_x;
    const bool is_main = draft->flow[to] < 2 * draft->flow[from] && nt_is_link(draft->receiver[to]);
    const stretch stream = {
        {draft->point[0][from] - 0.5F, draft->point[1][from] - 0.5F},
        {(float)step_x + draft->point[0][to] - draft->point[0][from],
         (float)step_y + draft->point[1][to] - draft->point[1][from]},
        {half_width, is_main ? nt_smaller(half_width_at(draft, to, size), WIDEST) : half_width},
        {draft->surface[from], draft->surface[to]},
        nt_river_depth(draft->flow[from], draft->scale),
        draft->flow[from]};
    const int radius = half_width < NARROWEST ? 2 : FARTHEST;
    for (int y = -(step_y < 0) - radius; y <= (step_y > 0) + radius; y++) {
        for (int x = -(step_x < 0) - radius; x <= (step_x > 0) + radius; x++) {
            cut_cell(draft, &stream, from + y * NT_DRAFT_SIDE + x, (nt_point){(float)x, (float)y});
        }
    }
}

#define LEVELLED_CELLS 1.6F

/* Interpolation blurs a valley's floor, so the ground is brought back to the water's edge. */
static void level_banks(nt_sheet_draft *draft)
{
    for (int i = 0; i < NT_DRAFT_CELLS; i++) {
        const float distance = bank_distances(draft)[i];
        if (distance < LEVELLED_CELLS && draft->receiver[i] == NT_HILLSLOPE &&
            draft->depth[i] <= 0) {
            const float share = nt_eased(1 - distance / LEVELLED_CELLS);
            draft->surface[i] = nt_between(draft->surface[i], bank_levels(draft)[i], share);
            draft->depth[i] *= 1 - share;
        }
    }
}

/* No smaller flow is wide enough, even at the sea. */
static float least_flow(const nt_sheet_draft *draft, float size)
{
    const float root = NARROWEST * size / nt_tidal_half_width(1, 0, draft->scale);
    return nt_larger(nt_least_stream(draft->scale),
                     draft->starts_streams ? 0.99F * root * root : 0);
}

void nt_cut_channels(nt_sheet_draft *draft)
{
    for (int i = 0; !draft->starts_streams && i < NT_DRAFT_CELLS; i++) {
        bank_distances(draft)[i] = INFINITY;
    }
    for (int row = FARTHEST + 3; row < NT_DRAFT_SIDE - FARTHEST - 3; row++) {
        const float least = least_flow(draft, draft->cell_size[row]);
        const float *flows = &draft->flow[row * NT_DRAFT_SIDE];
        nt_ints is_wide = {0};
        for (int column = 0; column < NT_DRAFT_SIDE; column += NT_LANES) {
            is_wide |= nt_load(&flows[column]) >= least;
        }
        for (int column = FARTHEST + 3; nt_any(is_wide) && column < NT_DRAFT_SIDE - FARTHEST - 3;
             column++) {
            const int cell = row * NT_DRAFT_SIDE + column;
            if (draft->flow[cell] >= least && nt_is_link(draft->receiver[cell]) &&
                draft->depth[cell] <= 0) {
                cut_stretch(draft, cell, draft->cell_size[row]);
            }
        }
    }
    if (!draft->starts_streams) {
        level_banks(draft);
    }
}
