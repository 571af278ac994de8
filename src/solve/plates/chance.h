/* Random numbers in a sequence. C leaves the order within an expression open, so no expression may
 * draw from the same dice twice. */
#ifndef NOISETILE_SOLVE_PLATES_CHANCE_H
#define NOISETILE_SOLVE_PLATES_CHANCE_H

#include "sphere.h"

typedef struct {
    uint64_t state;
} nt_dice;

typedef struct {
    float low, high;
} nt_interval;

/* From 0 at the interval's low end, easing to 1 at the other. */
static inline float nt_eased_over(nt_interval range, float x)
{
    return nt_eased((x - range.low) / (range.high - range.low));
}

/* The multipliers are the fractions of the golden ratio, and of the roots of 3 and 5. */
static inline float nt_roll(nt_dice *dice, nt_interval range)
{
    uint64_t x = dice->state += 0x9e3779b97f4a7c15U;
    x = (x ^ x >> 31) * 0xbb67ae8584caa73bU;
    x = (x ^ x >> 29) * 0x3c6ef372fe94f82bU;
    return nt_between(range.low, range.high, (float)(x >> 40) * 0x1p-24F);
}

static inline int nt_roll_below(nt_dice *dice, int count)
{
    return (int)((double)nt_roll(dice, (nt_interval){0, 1}) * count);
}

static inline nt_xyz nt_roll_place(nt_dice *dice)
{
    const float z = nt_roll(dice, (nt_interval){-1, 1});
    const nt_circle_point round = nt_turn(nt_roll(dice, (nt_interval){0, 1}));
    return (nt_xyz){(float)round.cosine, (float)round.sine} * sqrtf(1 - z * z) + (nt_xyz){0, 0, z};
}

/* ---- Along a line ---- */

/* A place on a line that has numbers of its own. */
typedef struct {
    uint64_t line;
    float km;
} nt_course;

typedef struct {
    float km;
    nt_interval range;
} nt_wandering;

static inline nt_course nt_new_course(nt_dice *dice)
{
    return (nt_course){.line = (uint64_t)nt_roll_below(dice, 1 << 24) << 32};
}

/* The number that belongs to a whole step along a line. */
static inline float nt_roll_at(uint64_t line, float step, nt_interval range)
{
    return nt_roll(&(nt_dice){line ^ (uint64_t)(int64_t)step * 0xa54ff53a5f1d36f1U}, range);
}

/* Smooth noise. Things that change at different rates wander independently. */
static inline float nt_wander(nt_course along, nt_wandering how)
{
    const uint64_t line = along.line + (uint64_t)(how.km + fabsf(how.range.high));
    const float x = along.km / how.km + nt_roll(&(nt_dice){~line}, (nt_interval){0, 1});
    const float whole = floorf(x);
    return nt_between(nt_roll_at(line, whole, how.range), nt_roll_at(line, whole + 1, how.range),
                      nt_eased(x - whole));
}

#endif
