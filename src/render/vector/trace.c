#include "trace.h"

#include <string.h>

/* The rows and columns within the buffer. */
enum {
    FIRST = NT_GRID_MARGIN - NT_VECTOR_BUFFER / NT_GRID_STEP,
    END = NT_GRID_SIDE - FIRST,
};

_Static_assert(FIRST > 0, "the grid must have samples beyond the buffer");
_Static_assert(NT_MAX_RINGS <= UINT16_MAX, "ring_west_of must hold the number of any ring");

/* Clockwise, so that adding 1 turns right. */
enum { EAST, SOUTH, WEST, NORTH, DIRECTIONS };

typedef struct {
    int x, y;
} node;

/* Where an outline passes: between a sample inside and its neighbour. */
typedef struct {
    node inner;
    int outwards;
} crossing;

typedef struct {
    nt_outlines *outlines;
    const nt_grid *grid;
    nt_side inside;
    float level;
} tracer;

static node step(node from, int direction)
{
    static const node steps[DIRECTIONS] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    return (node){from.x + steps[direction].x, from.y + steps[direction].y};
}

static float value_at(const tracer *job, node at)
{
    return job->grid->at[at.y][at.x];
}

static bool is_inside(const tracer *job, node at)
{
    return job->outlines->inside[at.y][at.x];
}

static void mark_inside(uint8_t inside[restrict NT_GRID_SIDE][NT_GRID_SIDE],
                        const nt_grid *restrict grid, bool is_above, float level)
{
    memset(inside[FIRST - 1], 0, NT_GRID_SIDE);
    memset(inside[END], 0, NT_GRID_SIDE);
    for (int y = FIRST; y < END; y++) {
        for (int x = 0; x < NT_GRID_SIDE; x++) {
            inside[y][x] = (grid->at[y][x] >= level) == is_above;
        }
        inside[y][FIRST - 1] = inside[y][END] = false;
    }
}

/* How far from the inner sample the level lies, in the tile's coordinates. */
static int32_t distance_out(const tracer *job, node inner, node outer)
{
    if (outer.x < FIRST || outer.x >= END || outer.y < FIRST || outer.y >= END) {
        return NT_GRID_STEP / 2;
    }
    const float from = value_at(job, inner);
    const float share = (job->level - from) / (value_at(job, outer) - from);
    const int32_t distance = (int32_t)(NT_GRID_STEP * share + 0.5F);
    return distance < 1 ? 1 : distance < NT_GRID_STEP ? distance : NT_GRID_STEP - 1;
}

static nt_mvt_point vertex_of(const tracer *job, crossing at)
{
    const node outer = step(at.inner, at.outwards);
    const int32_t distance = distance_out(job, at.inner, outer);
    return (nt_mvt_point){nt_grid_coordinate(at.inner.x) + distance * (outer.x - at.inner.x),
                          nt_grid_coordinate(at.inner.y) + distance * (outer.y - at.inner.y)};
}

/* Whether two samples that face each other across a cell join, by way of its middle. */
static bool joins_across(const tracer *job, node one, node other)
{
    const float diagonal = value_at(job, one) + value_at(job, other);
    const float across =
        value_at(job, (node){one.x, other.y}) + value_at(job, (node){other.x, one.y});
    return (diagonal + across >= 4 * job->level) == (job->inside == NT_AT_OR_ABOVE);
}

/* Crosses the cell ahead, and leaves it to the left, straight on, or to the right. */
static crossing next_crossing(const tracer *job, crossing at)
{
    const int forwards = (at.outwards + 1) % DIRECTIONS;
    const node right = step(at.inner, forwards);
    const node left = step(right, at.outwards);
    if (is_inside(job, left) && (is_inside(job, right) || joins_across(job, at.inner, left))) {
        return (crossing){left, (forwards + 2) % DIRECTIONS};
    }
    return is_inside(job, right) ? (crossing){right, at.outwards} : (crossing){at.inner, forwards};
}

/* `exterior` is NULL unless the ring is a hole. */
static void trace_ring(const tracer *job, crossing start, nt_ring *exterior)
{
    nt_outlines *outlines = job->outlines;
    nt_ring *ring = &outlines->rings[outlines->ring_count++];
    *ring = (nt_ring){.points = &outlines->vertices[outlines->vertex_count], .exterior = ring};
    crossing at = start;
    do {
        ring->points[ring->count++] = vertex_of(job, at);
        if (at.outwards == WEST || at.outwards == EAST) {
            outlines->ring_west_of[at.inner.y][at.inner.x + (at.outwards == EAST)] =
                (uint16_t)outlines->ring_count;
        }
        at = next_crossing(job, at);
    } while (at.inner.x != start.inner.x || at.inner.y != start.inner.y ||
             at.outwards != start.outwards);
    ring->points[ring->count++] = ring->points[0];
    outlines->vertex_count += ring->count;
    if (exterior != NULL) {
        ring->exterior = exterior;
        ring->next_hole = exterior->next_hole;
        exterior->next_hole = ring;
    }
}

/* Rows are scanned from the top and from the west, so a ring is first met from without. One that
 * starts a run of inside samples is thus an exterior, and one that ends it a hole in that run. */
static void trace_row(const tracer *job, int y)
{
    const uint8_t *row = job->outlines->inside[y];
    const uint16_t *rings = job->outlines->ring_west_of[y];
    int end = FIRST;
    for (const uint8_t *run; (run = memchr(row + end, true, (size_t)(END - end))) != NULL;) {
        const int first = (int)(run - row);
        end = (int)((const uint8_t *)rawmemchr(run, false) - row);
        if (rings[first] == 0) {
            trace_ring(job, (crossing){{first, y}, WEST}, NULL);
        }
        if (rings[end] == 0) {
            trace_ring(job, (crossing){{end - 1, y}, EAST},
                       job->outlines->rings[rings[first] - 1].exterior);
        }
    }
}

void nt_trace(nt_outlines *outlines, const nt_grid *grid, nt_side inside, float level)
{
    const tracer job = {outlines, grid, inside, level};
    outlines->ring_count = outlines->vertex_count = 0;
    memset(outlines->ring_west_of, 0, sizeof outlines->ring_west_of);
    mark_inside(outlines->inside, grid, inside == NT_AT_OR_ABOVE, level);
    for (int y = FIRST; y < END; y++) {
        trace_row(&job, y);
    }
}
