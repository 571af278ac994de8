/* One octave. Nothing here is shared with the product but the table of extremes. */
#include "reference.h"

#include "noise/types.h"

#include <assert.h>
#include <math.h>
#include <string.h>

typedef struct {
    const nt_field *field;
    uint64_t stream;
    bool rows; /* of triangles, for a repeating simplex */
    int64_t period[3];
    int64_t cell[3];
    double fraction[3];
} lattice;

static int axes(const lattice *at)
{
    return at->field->surface == NT_SPHERE ? 3 : 2;
}

static uint64_t stream_word(uint64_t stream, int64_t index)
{
    uint64_t x = stream + ((uint64_t)index + 1) * 0x9e3779b97f4a7c15U;
    x = (x ^ x >> 32) * 0xbb67ae8584caa73bU;
    x = (x ^ x >> 29) * 0x3c6ef372fe94f82bU;
    return x ^ x >> 32;
}

static int64_t modulo(int64_t x, int64_t period)
{
    return period == 0 ? x : (x % period + period) % period;
}

static lattice locate(const reference_source *source, bool simplex, int k, double f,
                      const wide x[3])
{
    const nt_field *field = source->field;
    const int n = field->surface == NT_SPHERE ? 3 : 2;
    const nt_repeat repeat = n == 2 ? field->fractal.repeat : NT_REPEAT_NONE;
    lattice at = {field,
                  stream_word(stream_word(stream_word(0, field->seed), (int64_t)source->stream), k),
                  simplex && repeat};
    const double skew = simplex ? f * (n == 2 ? 0.36602540378443865 : 1.0 / 3) : 0;
    const double columns = at.rows ? fmax(1, round(f * sqrt(1.5))) : 0;
    const double pairs = at.rows ? fmax(1, round(f * sqrt(0.5))) : 0;
    at.period[0] = repeat != NT_REPEAT_NONE ? (int64_t)(at.rows ? 2 * columns : f) : 0;
    at.period[1] = repeat == NT_REPEAT_XY ? (int64_t)(at.rows ? 2 * pairs : f) : 0;
    for (int a = 0; a < n; a++) {
        wide p = ldexp((double)(stream_word(at.stream, 2 + a) >> 32), -32);
        if (at.rows) {
            p += a == 0 ? columns * x[0] + pairs * x[1] : 2 * pairs * x[1];
        }
        for (int b = 0; b < n && !at.rows; b++) {
            p += (a == b ? f + skew : skew) * x[b];
        }
        at.cell[a] = (int64_t)p - ((wide)(int64_t)p > p);
        at.fraction[a] = (double)(p - (wide)at.cell[a]);
    }
    return at;
}

static uint32_t scramble(uint32_t x)
{
    x *= 0x6a09e667U;
    x = (x ^ x >> 15) * 0xbb67ae85U;
    return x ^ x >> 16;
}

static uint32_t hash_of(const lattice *at, const int steps[3])
{
    static const uint32_t multipliers[] = {0xa54ff53bU, 0x510e527fU, 0x9b05688dU};
    int64_t point[] = {at->cell[0] + steps[0], at->cell[1] + steps[1], at->cell[2] + steps[2]};
    if (at->rows) {
        point[0] = 2 * point[0] - point[1];
    }
    const int n = at->field->surface == NT_SPHERE ? 3 : 2;
    uint32_t sum = (uint32_t)(stream_word(at->stream, 1) >> 32);
    for (int a = 0; a < n; a++) {
        uint32_t key = (uint32_t)(stream_word(at->stream, a / 2) >> 32 * (a % 2));
        uint64_t biased = (uint64_t)(modulo(point[a], at->period[a]) + 0x80000000);
        uint32_t y = (uint32_t)biased * multipliers[a] + key;
        sum += (y ^ y >> 16) * multipliers[a] + (uint32_t)(biased >> 32) * (key | 1);
    }
    return scramble(sum);
}

static double turns(uint32_t hash)
{
    return ldexp((int32_t)hash, -32);
}

/* The spin (multiplier 1) or the tilt of a point at a time, in turns. */
static double angle_at(const lattice *at, uint32_t hash, double time, uint32_t multiplier)
{
    double t = time - floor(time) + ldexp(scramble(hash + 1) >> 8, -24);
    int64_t keyframe = (int64_t)floor(time) + (int64_t)t;
    uint32_t ends[2];
    for (int i = 0; i < 2; i++) {
        uint64_t key =
            stream_word(stream_word(at->stream, 5), modulo(keyframe + i, at->field->loop));
        ends[i] = scramble(hash + (uint32_t)key) * multiplier;
    }
    t -= floor(t);
    return turns(ends[0]) + t * t * (3 - 2 * t) * turns(ends[1] - ends[0]);
}

static double turned(const lattice *at, uint32_t hash, uint32_t multiplier)
{
    return angle_at(at, hash, at->field->time, multiplier) - angle_at(at, hash, 0, multiplier);
}

typedef struct {
    double vector[3], gradient[3], angle;
} random_point;

static random_point random_point_at(const lattice *at, const int steps[3])
{
    const uint32_t golden = 0x9e3779b9U;
    const uint32_t hash = hash_of(at, steps);
    const double angle = 2 * M_PI * turns(hash);
    const double spin = 2 * M_PI * turned(at, hash, 1);
    const double tilt = 2 * M_PI * turned(at, hash, golden);
    const double z = ldexp((int32_t)(hash * golden) >> 8, -23);
    const double x = sqrt(1 - z * z) * cos(angle);
    const double y = sqrt(1 - z * z) * sin(angle);
    const double tilted_y = y * cos(tilt) - z * sin(tilt);
    random_point point = {{x * cos(spin) - tilted_y * sin(spin),
                           x * sin(spin) + tilted_y * cos(spin), y * sin(tilt) + z * cos(tilt)},
                          {cos(angle + spin), sin(angle + spin), 0},
                          angle + spin};
    const bool varied = at->field->fractal.gradients == NT_GRADIENTS_VARIED;
    for (int a = 0; a < 3; a++) {
        point.gradient[a] = (axes(at) == 3 ? point.vector[a] : point.gradient[a]) *
                            (varied ? ldexp(scramble(hash + 2) >> 8, -24) : 1);
    }
    return point;
}

static double fade(nt_smoothing smoothing, double t)
{
    const double curves[] = {t >= 0.5, t, 3 * pow(t, 2) - 2 * pow(t, 3),
                             6 * pow(t, 5) - 15 * pow(t, 4) + 10 * pow(t, 3)};
    return curves[smoothing];
}

/* Blends the ramps g . d, or else one component of the random vectors. */
static double blend_square(const lattice *at, nt_smoothing smoothing, bool ramps, int component)
{
    double sum = 0;
    for (int corner = 0; corner < 1 << axes(at); corner++) {
        const int steps[] = {corner & 1, corner >> 1 & 1, corner >> 2};
        const random_point point = random_point_at(at, steps);
        double weight = 1;
        double ramp = 0;
        for (int a = 0; a < axes(at); a++) {
            double faded = fade(smoothing, at->fraction[a]);
            weight *= steps[a] ? faded : 1 - faded;
            ramp += point.gradient[a] * (at->fraction[a] - steps[a]);
        }
        sum += weight * (ramps ? ramp : point.vector[component]);
    }
    return sum;
}

/* Steps to each lattice point within `reach` of the cell, by number. False past the last. */
static bool neighbour(const lattice *at, int reach, int number, int steps[3])
{
    for (int a = 0; a < 3; a++) {
        steps[a] = a < axes(at) ? number % (2 * reach + 1) - reach : 0;
        number /= a < axes(at) ? 2 * reach + 1 : 1;
    }
    return number == 0;
}

/* It tries every point around, so it shows too that none outside the simplex ever counts. */
static reference_corners corners_around(const lattice *at)
{
    const double unskew = (1 - 1 / sqrt(axes(at) + 1)) / axes(at);
    reference_corners corners = {0};
    int steps[3];
    for (int number = 0; neighbour(at, 2, number, steps); number++) {
        double d[3] = {0};
        double total = 0;
        for (int a = 0; a < axes(at); a++) {
            total += at->fraction[a] - steps[a];
        }
        for (int a = 0; a < axes(at); a++) {
            d[a] = at->fraction[a] - steps[a] - unskew * total;
        }
        const double attenuation = 0.5 - reference_dot(d, d);
        if (attenuation > 1e-12) {
            assert(corners.count <= axes(at));
            const random_point point = random_point_at(at, steps);
            memcpy(corners.at[corners.count].offset, d, sizeof d);
            memcpy(corners.at[corners.count].gradient, point.gradient, sizeof point.gradient);
            corners.at[corners.count].angle = point.angle;
            corners.at[corners.count++].attenuation = attenuation;
        }
    }
    return corners;
}

reference_corners reference_simplex(const reference_source *source, int k, double frequency,
                                    const wide position[3])
{
    const lattice at = locate(source, true, k, frequency, position);
    return corners_around(&at);
}

static double simplex(const lattice *at, nt_smoothing smoothing)
{
    const reference_corners corners = corners_around(at);
    const double powers[] = {0, 1, 2, 4};
    double sum = 0;
    double most_room = 0;
    for (int i = 0; i < corners.count; i++) {
        const double ramp = reference_dot(corners.at[i].gradient, corners.at[i].offset);
        if (smoothing != NT_STEP) {
            sum += pow(corners.at[i].attenuation, powers[smoothing]) * ramp;
        } else if (corners.at[i].attenuation > most_room) {
            most_room = corners.at[i].attenuation;
            sum = ramp;
        }
    }
    return sum;
}

static double cellular(const lattice *at, nt_smoothing smoothing)
{
    const double jitter = axes(at) == 2 ? 0.43 : 0.39;
    double least = INFINITY;
    double second = INFINITY;
    double id = 0;
    int steps[3];
    for (int number = 0; neighbour(at, 2, number, steps); number++) {
        double to_middle[3] = {0};
        for (int a = 0; a < axes(at); a++) {
            to_middle[a] = steps[a] + 0.5 - at->fraction[a];
        }
        if (hypot(hypot(to_middle[0], to_middle[1]), to_middle[2]) - jitter < second) {
            const random_point point = random_point_at(at, steps);
            double squared = 0;
            for (int a = 0; a < axes(at); a++) {
                squared += pow(to_middle[a] + jitter * point.vector[a], 2);
            }
            id = sqrt(squared) < least ? point.vector[2] : id;
            second = fmin(second, fmax(least, sqrt(squared)));
            least = fmin(least, sqrt(squared));
        }
    }
    const nt_cell_measure measure = at->field->fractal.cell;
    const double t =
        measure == NT_CELL_EDGE ? fmin(second - least, 1) : least / (sqrt(axes(at)) / 2 + jitter);
    return measure == NT_CELL_ID ? id : 2 * fade(smoothing, t) - 1;
}

double reference_octave(const reference_source *source, nt_noise_type type, int k, double frequency,
                        const wide position[3])
{
    const lattice at = locate(source, type == NT_SIMPLEX, k, frequency, position);
    const nt_smoothing smoothing = source->field->fractal.smoothing;
    double n = type == NT_SIMPLEX    ? simplex(&at, smoothing)
               : type == NT_CELLULAR ? cellular(&at, smoothing)
                                     : blend_square(&at, smoothing, type == NT_PERLIN, 2);
    return n / nt_noise_types[type].extreme[axes(&at) - 2][smoothing];
}

void reference_warp(const reference_source *source, const nt_warp *warp, wide position[3])
{
    const double halves = 2 - ldexp(2, -(int)warp->octaves);
    const wide from[] = {position[0], position[1], position[2]};
    for (int k = 0; k < warp->octaves; k++) {
        const lattice at = locate(source, false, -1 - k, ldexp(warp->frequency, k), from);
        for (int a = 0; a < axes(&at); a++) {
            position[a] +=
                ldexp(warp->distance, -k) / halves * blend_square(&at, NT_SMOOTHER, false, a);
        }
    }
}
