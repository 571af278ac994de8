/* The laws that shape the land: the stream-power law in a steady state (Whipple and Tucker, 1999),
 * hydraulic geometry (Leopold and Maddock, 1953), and a balance of rain and evaporation.
 *
 * Lengths are in metres. A basin's length is the square root of its catchment, which is about how
 * far it lies from its divides. `scale` is always nt_landform_scale. */
#ifndef NOISETILE_SOLVE_DRAINAGE_LANDFORM_H
#define NOISETILE_SOLVE_DRAINAGE_LANDFORM_H

#include "lattice.h"
#include "tuning.h"

/* A world too small for such valleys is a miniature: every length in its laws is this much less. */
NT_INLINE float nt_landform_scale(double width)
{
    return nt_smaller((float)width / (4 * NT_SHEET * NT_FINEST_STREAM_CELL), 1);
}

/* From 0 where x is at `from`, straight to 1 where it is at `to`. */
NT_INLINE float nt_ramp(float x, float from, float to)
{
    return nt_within((x - from) * (1 / (to - from)), 0, 1);
}

/* ---- Climate ---- */

/* From open water, in mm a year. */
NT_INLINE float nt_evaporation(float temperature)
{
    return nt_larger(NT_EVAPORATION * (temperature - NT_NO_EVAPORATION), NT_LEAST_EVAPORATION);
}

/* From nearly 0 in a desert, to 1 where the climate is humid. */
NT_INLINE float nt_wetness(float rain, float temperature)
{
    const float aridity_index = rain / nt_evaporation(temperature);
    return nt_larger(nt_eased(nt_ramp(aridity_index, NT_ARID, NT_HUMID)), NT_LEAST_WETNESS);
}

/* What a cell adds to a flow. */
NT_INLINE float nt_runoff(float rain, float wetness, float cell_size)
{
    return cell_size * cell_size * wetness * nt_within(rain * (1 / NT_USUAL_RAIN), 0.001F, 100);
}

/* From 0 to 1: how much glaciers have worked the land, in colder ages if not now. */
NT_INLINE float nt_iciness(float temperature)
{
    return nt_ramp(temperature, NT_ICE_FREE, NT_ICE_WORN);
}

/* ---- Rock ---- */

/* The share of hardness that counts in such cells. A caprock holds up a canyon's rim, but not the
 * sides of a valley tens of kilometres wide. */
NT_INLINE float nt_hard_share(float cell_size)
{
    return 1 / (1 + cell_size * cell_size * (1 / (NT_WIDEST_CANYON * NT_WIDEST_CANYON)));
}

/* Ice grinds small valleys away, as soil fills them. */
NT_INLINE float nt_creep_of(float creep, float iciness, float scale)
{
    return nt_within(creep, 0, NT_MAX_CREEP) + NT_ICE_CREEP * scale * iciness;
}

/* From 0 to 1: how far soil outruns a stream of this basin length (Perron, Kirchner and Dietrich,
 * 2009). */
NT_INLINE float nt_creep_share(float length, float creep)
{
    return creep * creep / (length * length + creep * creep);
}

NT_INLINE float nt_after_creep(float steepness, float length, float creep)
{
    return steepness * (1 - NT_MOST_CREEP * nt_creep_share(length, creep));
}

/* Hard beds make benches with cliffs between. Some are harder than others, by the fractions of the
 * golden ratio. A height moves by less than it stands above its receiver's `base`, or a plain at
 * the height of a cliff would have its every ripple made into one. */
NT_INLINE float nt_benched(float height, float base, float hardness, float scale)
{
    const float beds = nt_within(height * (1 / (NT_BED_THICKNESS * scale)), 0, 1e6F);
    const int32_t bed = (int32_t)beds;
    const float part = beds - (float)bed;
    const float own = (float)((uint32_t)bed * 0x9e3779b9U >> 24) * (1.0F / 256);
    const float stepped = nt_eased(0.5F + (part - 0.5F) * (1 / NT_CLIFF_SHARE));
    const float shift = NT_BENCHING * NT_BED_THICKNESS * scale *
                        nt_ramp(hardness, NT_CLIFF_FORMING, 1) * nt_between(0.3F, 1, own) *
                        (stepped - part);
    const float most = NT_MOST_BENCHING * nt_positive(height - base - NT_LEAST_BENCHED * scale);
    return height + nt_within(shift, -most, most);
}

/* ---- Valleys ---- */

/* The steepness index: the relief that each e-fold of length adds. */
NT_INLINE float nt_steepness(float ruggedness, float scale)
{
    const float r = nt_within(ruggedness, 0, 1);
    return scale * (NT_LEAST_STEEPNESS + NT_GREATEST_STEEPNESS * r * r);
}

/* From 0 on plains to 1 in the highest mountains. */
NT_INLINE float nt_mountainousness(float steepness, float scale)
{
    return steepness * (1 / (NT_GREATEST_STEEPNESS * scale));
}

NT_INLINE float nt_basin_length(float area, float scale)
{
    return sqrtf(area + NT_SPRING_LENGTH * NT_SPRING_LENGTH * scale * scale);
}

/* S = k A^(-1/2), levelling off where scree would slide. */
NT_INLINE float nt_stream_slope(float steepness, float length)
{
    return steepness * NT_TALUS / (length * NT_TALUS + steepness);
}

/* How far the ground rises across a cell that drains nothing else. */
NT_INLINE float nt_headwater_rise(float steepness, float cell_size, float scale)
{
    return cell_size * nt_stream_slope(steepness, nt_basin_length(cell_size * cell_size, scale));
}

/* How far a stream lies below its divides. In mountains that is like those slopes summed,
 * k ln(1 + y), but with a limit. Gentler land has the same valleys, only shallower, in basins a
 * hundred kilometres wide. */
NT_INLINE float nt_valley_depth(float steepness, float length, float scale)
{
    const float y = length * (NT_TALUS / (NT_GREATEST_STEEPNESS * scale));
    const float high = nt_mountainousness(steepness, scale);
    const float room = 1 + NT_MOUNTAIN_VALLEYS * high;
    const float local = NT_VALLEY_SIDES * room / (room + NT_VALLEY_LIMIT * y);
    const float basin = NT_BASIN_DEPTH / ((y + NT_BASIN_LENGTH) * (1 + NT_MOUNTAIN_BASINS * high));
    return steepness * y * (local + basin);
}

/* The share of the relief asked for that the ground lacks: 1 where it is smooth, and 0 where it is
 * that rugged already. `roughness` is how far it strays from the mean of points `span` away. */
NT_INLINE float nt_lack(float roughness, float span, float steepness, float scale)
{
    const float slope = nt_stream_slope(steepness, NT_SPRING_LENGTH * scale);
    return 1 - nt_eased(roughness / (NT_ASKED_ROUGHNESS * span * slope));
}

/* How far below a cell's mean the ground's own valleys run within it. A stream is put that low, or
 * finer levels would have to fill them. The edge of a plateau is rough too, so the limit is needed.
 */
NT_INLINE float nt_hidden_valleys(float roughness, float lack, float steepness, float cell_size,
                                  float scale)
{
    const float finest = 2 * NT_FINEST_STREAM_CELL * scale;
    const float depth = NT_HIDDEN_VALLEYS * nt_between(1, NT_CARVED_HIDDEN, lack) * roughness;
    return nt_smaller(depth, NT_DEEPEST_HIDDEN + steepness) * nt_larger(1 - finest / cell_size, 0);
}

/* Beside a steep front, a coarse cell's ground is far above that of its low side. A stream that
 * ran so high would have that filled, so it runs this far down towards the `lowest` around it. */
NT_INLINE float nt_front_depth(float ground, float lowest, float lack)
{
    return NT_FRONT_SHARE * lack * (ground - lowest);
}

/* A river cuts through a dam this high, or fills a hollow this deep. */
NT_INLINE float nt_breach(float steepness, float hidden, float scale)
{
    return NT_BREACH * nt_valley_depth(steepness, NT_BREACH_LENGTH * scale, scale) +
           NT_HIDDEN_GORGE * hidden;
}

/* The share of the ground's own slopes that a stream of this basin length keeps. */
NT_INLINE float nt_ungraded(float length, float lack, float scale)
{
    return 1 / (1 + lack * length / (NT_GRADED_LENGTH * scale));
}

/* What a cell's height is worked out from. */
typedef struct {
    float ground;    /* that its ridges reach */
    float rise;      /* of the author's ground, from the receiver */
    float steepness; /* that is to be added */
    float lack, area, scale;
    float run;     /* to the receiver */
    float upslope; /* how much of that lies off any floodplain */
    float hardness, creep;
} nt_hillside;

/* A bed rises from its receiver's by `lift`, and by `pull` of the way to `aim`, within limits. */
typedef struct {
    float lift, pull, aim, least, most, top;
} nt_climb;

/* Without its `least`, which holds only out of the water. */
NT_INLINE float nt_climb_from(float base, nt_climb climb)
{
    const float rise = nt_smaller(climb.lift + climb.pull * (climb.aim - base), climb.most);
    return nt_smaller(base + rise, climb.top);
}

/* The lowest that a dry bed may be. It rises less once it is above its `ground`. */
NT_INLINE float nt_least_bed(float base, float least, float ground)
{
    return nt_within(ground, base + nt_smaller(NT_FILL_GRADE * least, least), base + least);
}

/* A bed has the ground's own slope. Its depth below the ground follows the stream-power law, and is
 * drawn towards that of a valley. Plains regain their ground within a length, which leaves them
 * flat between sharp valleys, and so does hard rock. Mountains take ten, which leaves them sharp
 * ridges. */
NT_INLINE nt_climb nt_climb_of(nt_hillside side)
{
    const float scale = side.scale;
    const float length = sqrtf(side.area);
    const float steepness = nt_after_creep(side.steepness, length, side.creep);
    const float slope = nt_stream_slope(steepness, nt_basin_length(side.area, scale));
    const float target = side.ground - nt_valley_depth(steepness, length, scale);
    const float high = nt_mountainousness(side.steepness, scale);
    const float memory =
        (length + NT_LEAST_MEMORY * scale) *
        nt_between(NT_PLAIN_MEMORY + high * (NT_HILL_MEMORY + NT_MOUNTAIN_MEMORY * high),
                   NT_HARD_MEMORY, side.hardness);
    const float pull = side.upslope / (side.upslope + memory);
    const float rise = side.rise * side.upslope / side.run * nt_ungraded(length, side.lack, scale);
    const float steepest = NT_STEEPEST_SIDE / (1 + length / (NT_SIDE_LENGTH * scale));
    return (nt_climb){.lift = (1 - pull) * rise,
                      .pull = pull,
                      .aim = memory * slope + target,
                      .least = NT_LEAST_GRADE * side.run * slope,
                      .most = side.upslope * steepest + nt_larger(rise, 0) / 2,
                      .top = nt_between(side.ground, target, NT_SHALLOWEST_VALLEY)};
}

/* A cell's depth, from its bed. What lies below the receiver's surface is a lake. */
NT_INLINE float nt_depth_at(float bed, float receiver_surface, float receiver_depth)
{
    return receiver_surface - bed +
           (float)(bed >= receiver_surface) * nt_smaller(receiver_depth, 0);
}

/* What finer levels will add on average to a bed that lies `below` its ground, without which land
 * would stand lower from afar than close up. There is less where a river runs through. */
NT_INLINE float nt_relief_to_come(float steepness, float hidden, float hardness, float creep,
                                  float hilly_size, float cells, float below, float scale)
{
    const float high = nt_mountainousness(steepness, scale);
    const float size = nt_positive(hilly_size - 2 * NT_FINEST_STREAM_CELL * scale);
    const float share =
        size / (size + scale * (NT_COMING_LENGTH + NT_COMING_IN_RANGES * high * high));
    const float most = NT_COMING_DEPTH * steepness / (1 + NT_COMING_IN_PEAKS * high);
    const float crept = 1 - NT_COMING_CREPT * creep / (creep + NT_COMING_CREEP * scale);
    const float capped = 1 + NT_COMING_IN_ROCK * hardness *
                                 nt_positive(1 - high / NT_COMING_STEEP_ROCK) /
                                 (1 + cells * cells * (1 / (NT_COMING_BROOK * NT_COMING_BROOK)));
    const float coming = nt_smaller(share * most * crept * capped + hidden, nt_positive(below));
    return coming / (1 + cells * cells * (1 / (NT_COMING_RIVER * NT_COMING_RIVER)));
}

/* ---- Rivers ---- */

/* The least that a stream drains to have water in it. */
NT_INLINE float nt_least_stream(float scale)
{
    return NT_LEAST_STREAM * scale * scale;
}

NT_INLINE float nt_half_width(float flow, float scale)
{
    return NT_RIVER_HALF_WIDTH * sqrtf(flow / scale);
}

NT_INLINE float nt_river_depth(float flow, float scale)
{
    return nt_smaller(NT_RIVER_DEPTH * sqrtf(nt_half_width(flow, scale) * scale),
                      NT_DEEPEST_CUT / 2);
}

/* A flow as the `flow` node gives it. */
NT_INLINE float nt_square_kilometres(float flow)
{
    return nt_smaller(1e-6F * flow, NT_GREATEST_FLOW);
}

/* 1 at sea level, falling away upstream. There a river straightens, and widens into an estuary. */
NT_INLINE float nt_tidalness(float surface, float scale)
{
    return NT_TIDE * scale / (NT_TIDE * scale + surface);
}

/* Of its water, which narrows to nothing at a spring. */
NT_INLINE float nt_tidal_half_width(float flow, float surface, float scale)
{
    const float tidal = nt_tidalness(surface, scale);
    const float wet = nt_larger(flow - 0.99F * nt_least_stream(scale), 0);
    return nt_half_width(wet, scale) * (1 + NT_ESTUARY_WIDTH * tidal * tidal);
}

/* Its half-width. Floods level the floor even of a dry valley. */
NT_INLINE float nt_floodplain(float steepness, float hardness, float flow, float area, float scale)
{
    const float flatness = 1 / (1 + steepness / (NT_PLAIN_STEEPNESS * scale));
    return sqrtf(nt_larger(flow, NT_DESERT_FLOODS * area)) *
           (NT_FLOODPLAIN + NT_PLAIN_FLOODPLAIN * flatness) *
           nt_between(1, NT_HARD_FLOODPLAIN, hardness);
}

/* A glacier fills its valley to a width that a river never has, and leaves a flat floor. */
NT_INLINE float nt_trough(float iciness, float area, float scale)
{
    const float length = nt_positive(sqrtf(area) - NT_LEAST_GLACIER * scale);
    return iciness * NT_TROUGH * length / (1 + length / (NT_GREATEST_GLACIER * scale));
}

/* A floodplain this wide fills its cell, and is a river's rather than a brook's. */
NT_INLINE float nt_floodplain_unit(float cell_size, float scale)
{
    return 0.5F * cell_size + NT_BROOK_FLOODPLAIN * scale;
}

#endif
