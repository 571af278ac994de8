/* The laws that shape the land. Lengths are in metres.
 *
 * Most are in terms of a stream's reach: the square root of its catchment, which is about how far
 * it lies from its divides. Their constants were chosen by eye, beside hillshades of real land. */
#ifndef NOISETILE_DRAINAGE_LANDFORM_H
#define NOISETILE_DRAINAGE_LANDFORM_H

#include "lattice.h"

/* No streams start in cells smaller than this, and none are cut into cells smaller than the next.
 */
#define NT_FINEST_STREAM_CELL 30.0F
#define NT_FINEST_CELL 0.5F

/* A world too small for such valleys is a miniature: every length in its laws is this much less. */
static inline float nt_landform_scale(double width)
{
    return nt_smaller((float)width / (1024 * NT_FINEST_STREAM_CELL), 1);
}

#define NT_TALUS 0.8F          /* the slope at which scree slides */
#define NT_SPRING_REACH 300.0F /* above its spring, a stream is just a hillside */
#define NT_USUAL_RAIN 1000.0F  /* mm a year */
#define NT_LEAST_STEEPNESS 3.0F
#define NT_GREATEST_STEEPNESS 600.0F

/* Each way down is shaken by this share, or streams would follow the lattice. */
#define NT_SLOPE_SHAKE 0.4F

/* The relief that each e-fold of reach adds. */
static inline float nt_steepness(float ruggedness, float scale)
{
    const float r = nt_within(ruggedness, 0, 1);
    return scale * (NT_LEAST_STEEPNESS + NT_GREATEST_STEEPNESS * r * r);
}

static inline float nt_runoff(float rain, float cell_size)
{
    return cell_size * cell_size * nt_within(rain * (1 / NT_USUAL_RAIN), 0.001F, 100);
}

static inline float nt_reach(float flow, float scale)
{
    return sqrtf(flow + NT_SPRING_REACH * NT_SPRING_REACH * scale * scale);
}

/* The stream-power law in a steady state, S = k A^(-1/2), levelling off where scree would slide. */
static inline float nt_stream_slope(float steepness, float reach)
{
    return steepness * NT_TALUS / (reach * NT_TALUS + steepness);
}

/* How far a stream lies below its divides. In mountains that is those slopes summed, about
 * k ln(1 + y), but with a limit. Gentler land has the same valleys, only shallower. */
static inline float nt_valley_depth(float steepness, float reach, float scale)
{
    const float y = reach * NT_TALUS / (NT_GREATEST_STEEPNESS * scale);
    return steepness * y / (1 + y * 0.2F);
}

static inline float nt_half_width(float flow, float scale)
{
    return 0.001F * sqrtf(flow / scale);
}

static inline float nt_river_depth(float flow, float scale)
{
    return nt_smaller(0.25F * sqrtf(nt_half_width(flow, scale) * scale), NT_DEEPEST_CUT / 2);
}

/* A flow as the `flow` node gives it. */
static inline float nt_square_kilometres(float flow)
{
    return nt_smaller(1e-6F * flow, NT_GREATEST_FLOW);
}

/* 1 at sea level, falling away upstream. There a river straightens, and widens into an estuary. */
static inline float nt_tidalness(const nt_cell *stream, float scale)
{
    return scale / (scale + stream->surface);
}

static inline float nt_floodplain(float steepness, float flow, float scale)
{
    return sqrtf(flow) * (0.01F + 0.25F * scale / (steepness + 6 * scale));
}

/* The least that a stream drains to have water in it. */
static inline float nt_least_stream(float scale)
{
    return 5e5F * scale * scale;
}

/* The ground that a cell's height is worked out on. */
typedef struct {
    float steepness, scale;
    float run;       /* to the receiver */
    float level_run; /* how much of that, or more, lies on a floodplain */
} nt_hillside;

/* How much the bed rises from the receiver's. It follows the stream-power law, but is drawn towards
 * the author's ground, less the valley. Plains come back to their ground within a reach, which
 * leaves them flat between their valleys. Mountains take ten, which leaves them sharp ridges. */
static inline float nt_rise(const nt_cell *cell, const nt_cell *receiver, nt_hillside side)
{
    const float reach = nt_reach(cell->flow, side.scale);
    const float slope = nt_stream_slope(side.steepness, reach);
    const float run = nt_larger(side.run - side.level_run, 0);
    const float target =
        cell->ground - 1.2F * nt_valley_depth(side.steepness, sqrtf(cell->flow), side.scale);
    const float memory = reach * (1 + 9 * side.steepness / (NT_GREATEST_STEEPNESS * side.scale));
    const float rise = run * (memory * slope + target - nt_bed(receiver)) / (run + memory);
    return nt_larger(rise, 0.25F * side.run * slope); /* where the ground falls, a basin fills */
}

/* Sets a cell from the height of its bed. What lies below the receiver's surface is a lake. */
static inline void nt_settle(nt_cell *cell, const nt_cell *receiver, float bed, nt_hillside side)
{
    cell->surface = nt_larger(bed, receiver->surface);
    cell->depth =
        receiver->surface - bed + (bed < receiver->surface ? 0 : nt_smaller(receiver->depth, 0));
    cell->floodplain =
        nt_larger(nt_floodplain(side.steepness, cell->flow, side.scale), side.level_run - side.run);
}

/* Without it, land would stand lower from afar than close up. It is about the depth of the
 * valleys that fit in a cell, but less where a river runs through. Those over a few kilometres wide
 * add little, since the land has come back to its ground before their divides. */
static inline float nt_relief_to_come(const nt_cell *cell, float steepness, float cell_size,
                                      float scale)
{
    const float hilly =
        nt_larger(cell_size - nt_larger(cell->floodplain, 0) - NT_FINEST_STREAM_CELL * scale, 0);
    const float reach =
        0.7F * hilly /
        (1 + hilly * (0.2F + steepness / (NT_GREATEST_STEEPNESS * scale)) / (3600 * scale));
    const float river = (float)cell->cells / 24;
    return cell->depth > 0 ? 0 : nt_valley_depth(steepness, reach, scale) * 1.2F / (1 + river);
}

#endif
