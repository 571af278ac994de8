/* Gives inherited streams their width.
 *
 * A stream is cut into the cells around it at the levels where it is about as wide as they are. It
 * has stopped bending by then, so finer levels only interpolate it. */
#include "draft.h"
#include "simd/search.h"

/* Half a stream's width, in cells. */
#define NARROWEST NT_NARROWEST_CHANNEL
#define WIDEST 1.9F

enum { FARTHEST = 4 }; /* twice the widest: NT_NO_CHANNEL lies there */

_Static_assert(NT_INHERITING_RADIUS + FARTHEST + 2 <= NT_HALO, "the halo must hold every cause");

enum { ISLAND_CELLS = 8 }; /* the links in such a square share an island */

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

NT_INLINE void store_where(nt_ints mask, float *to, nt_floats x)
{
    nt_store(to, nt_select(mask, x, nt_load(to)));
}

/* Of a row of cells, those in `columns` count. `cell` lies `down` from the stretch's first. */
NT_INLINE void cut_row(nt_sheet_draft *draft, stretch stream, int cell, float down, nt_span columns)
{
    enum { HALF = 8 };
    _Static_assert(FARTHEST + 1 < HALF, "one row of vectors covers it");
    _Alignas(64) float channels[2 * HALF];
    _Alignas(64) float banks[2 * HALF];
    _Alignas(64) float levels[2 * HALF];
    NT_EACH_AT_ONCE(i, 0, 2 * HALF) {
        const nt_point along = stream.along;
        const nt_point offset = {(float)(i - HALF) - stream.start.x, down - stream.start.y};
        const float t = nt_nearest_along(along, offset);
        const float distance =
            nt_length((nt_point){offset.x - t * along.x, offset.y - t * along.y});
        const float half_width = nt_between(stream.half_width[0], stream.half_width[1], t);
        const bool is_beyond = (i - HALF < columns.first) | (i - HALF >= columns.end);
        const float beyond = is_beyond ? INFINITY : 0;
        channels[i] = 1 - distance * distance / (half_width * half_width) - beyond;
        banks[i] = distance - half_width + beyond;
        levels[i] = nt_between(stream.surface[0], stream.surface[1], t);
    }
    for (int i = 0, at = cell - HALF; i < 2 * HALF; i += NT_LANES, at += NT_LANES) {
        if (stream.half_width[0] >= NARROWEST) {
            /* Within a deeper river, a tributary has no bed of its own. */
            const nt_floats own = nt_load(&channels[i]);
            const nt_floats other = nt_load(&draft->channel[at]);
            const nt_floats deepest = other * nt_load(&draft->channel_depth[at]);
            const nt_ints is_nearer =
                (own > other) & ((other <= 0) | (own * stream.depth > deepest));
            store_where(is_nearer, &draft->channel[at], nt_load(&channels[i]));
            store_where(is_nearer, &draft->channel_depth[at], nt_splat(stream.depth));
            store_where(is_nearer, &draft->channel_flow[at], nt_splat(stream.flow));
        }
        if (!draft->starts_streams) {
            const nt_ints is_nearer = nt_load(&banks[i]) < nt_load(&bank_distances(draft)[at]);
            store_where(is_nearer, &bank_distances(draft)[at], nt_load(&banks[i]));
            store_where(is_nearer, &bank_levels(draft)[at], nt_load(&levels[i]));
        }
    }
}

static void open_channels(nt_sheet_draft *draft)
{
    NT_EACH_AT_ONCE(i, 0, NT_DRAFT_CELLS) {
        draft->channel[i] = NT_NO_CHANNEL;
        draft->channel_depth[i] = draft->channel_flow[i] = 0;
    }
    draft->has_channels = true;
}

static float half_width_at(const nt_sheet_draft *draft, int cell, float size)
{
    return nt_tidal_half_width(draft->flow[cell], draft->surface[cell], draft->scale) / size;
}

/* A lens of dry ground to one side of a link, and a wider one by which the river gives way to it.
 * The link itself stays wet. */
static void lay_island(nt_sheet_draft *draft, int from, float half_width, uint32_t random)
{
    const int way = draft->receiver[from];
    const int to = from + nt_offset(way, NT_DRAFT_SIDE);
    const nt_point link = {(float)nt_step_x[way] + draft->point[0][to] - draft->point[0][from],
                           (float)nt_step_y[way] + draft->point[1][to] - draft->point[1][from]};
    const float inverse = 1 / (nt_length(link) + 1e-6F);
    const float aside = copysignf(NT_ISLAND_ASIDE * half_width, nt_shake(random, 1));
    const float length = FARTHEST - 0.5F;
    const float height = NT_ISLAND_HEIGHT * (1 + 0.5F * nt_shake(random, 2)) * nt_length(link);
    for (int y = -FARTHEST; y <= FARTHEST; y++) {
        for (int x = -FARTHEST; x <= FARTHEST; x++) {
            const nt_point at = {(float)x + 0.5F - draft->point[0][from],
                                 (float)y + 0.5F - draft->point[1][from]};
            const float along = (at.x * link.x + at.y * link.y) * inverse;
            const float across = (at.y * link.x - at.x * link.y) * inverse - aside;
            const float lens = nt_positive(1 - along * along / (length * length));
            const float island = nt_positive(lens - fabsf(across) / (NT_ISLAND_WIDTH * half_width));
            const float arm =
                lens *
                nt_positive(1 - fabsf(across * copysignf(1, aside) / half_width - NT_ISLAND_WIDTH) /
                                    NT_ISLAND_WIDTH);
            draft->channel[from + y * NT_DRAFT_SIDE + x] += height * (0.7F * arm - island);
        }
    }
}

/* Islands come at the level after a river's last cut, where it has a floodplain to spread in. */
static void cut_stretch(nt_sheet_draft *draft, int from, float size)
{
    const float half_width = half_width_at(draft, from, size);
    const uint32_t random = nt_random_at(draft, from % NT_DRAFT_SIDE & -ISLAND_CELLS,
                                         from / NT_DRAFT_SIDE & -ISLAND_CELLS, NT_DRAW_BANK);
    if (half_width > WIDEST && half_width <= 2 * WIDEST && draft->has_channels &&
        nt_shake(random, 3) < 2 * NT_ISLAND_CHANCE - 1 &&
        draft->floodplain[from] > 4 * half_width * size) {
        lay_island(draft, from, half_width, random);
    }
    if (half_width > WIDEST || (draft->starts_streams && half_width < NARROWEST)) {
        return;
    }
    if (half_width >= NARROWEST && !draft->has_channels) {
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
        cut_row(draft, stream, from + y * NT_DRAFT_SIDE, (float)y,
                (nt_span){-(step_x < 0) - radius, (step_x > 0) + radius + 1});
    }
}

/* Interpolation blurs a valley's floor, so the ground is brought back to the water's edge. */
static void level_banks(nt_sheet_draft *draft, int row)
{
    const int first = row * NT_DRAFT_SIDE;
    _Alignas(64) uint8_t is_bank[NT_DRAFT_SIDE];
    NT_EACH_IN(i, nt_draft_columns(draft)) {
        is_bank[i] = bank_distances(draft)[first + i] < NT_LEVELLED_BANK;
    }
    int32_t columns[NT_DRAFT_SIDE];
    for (int k = nt_find_bytes(is_bank, nt_draft_columns(draft), true, columns) - 1; k >= 0; k--) {
        const int i = first + columns[k];
        if (draft->receiver[i] == NT_HILLSLOPE && draft->depth[i] <= 0) {
            const float share = nt_eased(1 - bank_distances(draft)[i] / NT_LEVELLED_BANK);
            draft->surface[i] = nt_between(draft->surface[i], bank_levels(draft)[i], share);
            draft->depth[i] *= 1 - share;
        }
    }
}

/* No smaller flow is wide enough, even at the sea. */
static float least_flow(const nt_sheet_draft *draft, float size)
{
    const float root = NARROWEST * size / (nt_half_width(1, draft->scale) * (1 + NT_ESTUARY_WIDTH));
    return nt_larger(nt_least_stream(draft->scale),
                     draft->starts_streams ? 0.99F * root * root : 0);
}

enum { MARGIN = FARTHEST + 3 };

static void cut_streams(nt_sheet_draft *draft, int row)
{
    const int first = row * NT_DRAFT_SIDE;
    const float least = least_flow(draft, draft->cell_size[row]);
    _Alignas(64) uint8_t is_wide[NT_DRAFT_SIDE + NT_SEARCH_STEP];
    NT_EACH_IN(i, nt_draft_columns(draft)) {
        is_wide[i] = (draft->flow[first + i] >= least) & nt_is_link(draft->receiver[first + i]);
    }
    int32_t columns[NT_DRAFT_SIDE];
    const int count =
        nt_find_bytes(is_wide, nt_inset(nt_draft_columns(draft), MARGIN), true, columns);
    for (int k = 0; k < count; k++) {
        if (draft->depth[first + columns[k]] <= 0) {
            cut_stretch(draft, first + columns[k], draft->cell_size[row]);
        }
    }
}

static void cut_channels(nt_sheet_draft *draft)
{
    const nt_span rows = nt_inset(draft->rows, MARGIN);
    if (!draft->starts_streams) {
        NT_EACH_AT_ONCE(i, 0, NT_DRAFT_CELLS) {
            bank_distances(draft)[i] = INFINITY;
        }
    }
    for (int row = rows.first; row < rows.end; row++) {
        cut_streams(draft, row);
    }
    for (int row = rows.first; !draft->starts_streams && row < rows.end; row++) {
        level_banks(draft, row);
    }
}

const nt_draft_step NT_ISA_NAME(nt_cut_channels) = cut_channels;
