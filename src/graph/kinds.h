/* The table of the kinds of node. */
#ifndef NOISETILE_GRAPH_KINDS_H
#define NOISETILE_GRAPH_KINDS_H

#include "kind.h"

/* Each row stands for nt_NAME_kind. A VECTOR kind is compiled for each instruction set. A node's
 * JSON is of the first kind whose key it has. */
#define NT_NODE_KINDS(SCALAR, VECTOR)            \
    SCALAR(FRACTAL, fractal)                     \
    VECTOR(CONSTANT, constant)                   \
    VECTOR(ADD, add)                             \
    VECTOR(SUBTRACT, subtract)                   \
    VECTOR(MULTIPLY, multiply)                   \
    VECTOR(MIN, min)                             \
    VECTOR(MAX, max)                             \
    VECTOR(BLEND, blend)                         \
    VECTOR(SMOOTHSTEP, smoothstep)               \
    VECTOR(CURVE, curve)                         \
    VECTOR(TERRACE, terrace)                     \
    SCALAR(WARP, warp)                           \
    SCALAR(TRANSFORM, transform)                 \
    VECTOR(ABS, abs)                             \
    VECTOR(SINE, sine)                           \
    VECTOR(DIVIDE, divide)                       \
    VECTOR(POWER, power)                         \
    VECTOR(COORDINATE, coordinate)               \
    VECTOR(DISTANCE_TO, distance_to)             \
    VECTOR(IMAGE, image)                         \
    VECTOR(REGION, region)                       \
    VECTOR(SLOPE, slope)                         \
    SCALAR(DRAIN, drain)                         \
    VECTOR(TEMPERATURE, temperature)             \
    VECTOR(RAINFALL, rainfall)                   \
    SCALAR(FLOW, flow)                           \
    SCALAR(WATER, water)                         \
    SCALAR(FLOODPLAIN, floodplain)               \
    SCALAR(INCISION, incision)                   \
    VECTOR(PLATES, plates)                       \
    VECTOR(COAST, coast)                         \
    VECTOR(BELT_FRONT, belt_front)               \
    VECTOR(BELT_AGE, belt_age)                   \
    VECTOR(BELT_GRAIN, belt_grain)               \
    SCALAR(OPEN_WATER, open_water)               \
    SCALAR(SEEN_WATER, seen_water)               \
    SCALAR(MAP_WATER, map_water)                 \
    SCALAR(SHAPED_GROUND, shaped_ground)         \
    SCALAR(SHAPED_RUGGEDNESS, shaped_ruggedness) \
    SCALAR(EARTHWORKS, earthworks)               \
    SCALAR(GRAIN, grain)                         \
    VECTOR(COVER_LAYER, cover_layer)             \
    VECTOR(FRESH_WATER, fresh_water)             \
    VECTOR(SEA, sea)

#define NT_KIND_ID(ID, name) NT_NODE_##ID,
typedef enum { NT_NODE_KINDS(NT_KIND_ID, NT_KIND_ID) NT_NODE_KIND_COUNT } nt_kind_id;

/* The copies for each instruction set differ only in how fast they evaluate. */
const nt_node_kind *nt_kind_for(nt_kind_id id, nt_isa isa);

static inline const nt_node_kind *nt_kind_of(nt_kind_id id)
{
    return nt_kind_for(id, NT_ISA_BASELINE);
}

#endif
