#include "frame.h"

#include <math.h>

/* A block that reaches no farther than this, in cells, keeps its precision in floats. */
#define NEAR_CELLS 48.0

/* What an octave draws from its stream. */
enum { DRAW_KEYS = 0, DRAW_OFFSETS = 2, DRAW_KEYFRAMES = 5 };

/* A bijection in which every bit stirs every other. Its multipliers are the first 64 bits of the
 * fractions of sqrt(3) and sqrt(5). */
static uint64_t stir(uint64_t x)
{
    x = (x ^ x >> 32) * 0xbb67ae8584caa73bU;
    x = (x ^ x >> 29) * 0x3c6ef372fe94f82bU;
    return x ^ x >> 32;
}

/* Number `index` of a stream, which may in turn serve as a stream. The step is 2^64 / phi. */
static uint64_t draw(uint64_t stream, uint64_t index)
{
    return stir(stream + (index + 1) * 0x9e3779b97f4a7c15U);
}

static uint32_t keyframe_key(uint64_t keyframes, int64_t keyframe, int64_t loop)
{
    if (loop != 0) {
        keyframe = (keyframe % loop + loop) % loop;
    }
    return (uint32_t)draw(keyframes, (uint64_t)keyframe);
}

static nt_clock clock_of(uint64_t stream, const nt_source *source)
{
    double time = source->loop != 0 ? fmod(source->time, (double)source->loop) : source->time;
    if (time == 0) {
        return (nt_clock){.moving = false};
    }
    double whole = floor(time);
    uint64_t keyframes = draw(stream, DRAW_KEYFRAMES);
    nt_clock clock = {.moving = true, .fraction = (float)(time - whole)};
    for (int i = 0; i < 3; i++) {
        clock.keys[i] = keyframe_key(keyframes, (int64_t)whole + i, source->loop);
    }
    for (int i = 0; i < 2; i++) {
        clock.start_keys[i] = keyframe_key(keyframes, i, source->loop);
    }
    return clock;
}

/* Rows of triangles along u. A side is sqrt(2/3) cells and a row sqrt(1/2), so round the counts in
 * a period to what fits; rows come in pairs, since each is shifted by half a side. Lattice point
 * (i, j) is hashed as (2i - j, j), which repeat separately. */
static void lay_simplex_rows(nt_frame *frame, nt_repeat repeat)
{
    double columns = fmax(1, round(frame->frequency * sqrt(1.5)));
    double row_pairs = fmax(1, round(frame->frequency * sqrt(0.5)));
    frame->lattice = NT_SIMPLEX_ROWS;
    frame->matrix[0][0] = columns;
    frame->matrix[0][1] = row_pairs;
    frame->matrix[1][1] = 2 * row_pairs;
    frame->period[0] = 2 * columns;
    frame->period[1] = repeat == NT_REPEAT_XY ? 2 * row_pairs : 0;
}

static void lay_lattice(nt_frame *frame, const nt_octave *octave, int dimensions)
{
    nt_repeat repeat = dimensions == 2 ? octave->repeat : NT_REPEAT_NONE;
    if (octave->simplex && repeat != NT_REPEAT_NONE) {
        lay_simplex_rows(frame, repeat);
        return;
    }
    double skew = octave->simplex ? octave->frequency * NT_SKEW(dimensions) : 0;
    frame->lattice = octave->simplex ? NT_SIMPLICES : NT_SQUARES;
    for (int row = 0; row < dimensions; row++) {
        for (int column = 0; column < dimensions; column++) {
            frame->matrix[row][column] = row == column ? octave->frequency + skew : skew;
        }
    }
    frame->period[0] = repeat != NT_REPEAT_NONE ? octave->frequency : 0;
    frame->period[1] = repeat == NT_REPEAT_XY ? octave->frequency : 0;
}

/* The anchor's lattice coordinate may need 46 bits before the point and 40 after, so each product
 * is split exactly: fma gives what its rounding lost. */
static void place_anchor(nt_frame *frame, int axis, double shift, const nt_block_positions *patch)
{
    double cell = 0;
    double fraction = shift;
    for (int from = 0; from < patch->dimensions; from++) {
        double factor = frame->matrix[axis][from];
        if (factor != 0) {
            const double *x = patch->anchor[from];
            double product = factor * x[0];
            double whole = (double)(int64_t)product;
            cell += whole;
            fraction += (product - whole) + (fma(factor, x[0], -product) + factor * x[1]);
        }
    }
    double carry = floor(fraction);
    frame->cell[axis] = cell + carry;
    frame->fraction[axis] = fraction - carry;
}

static bool is_near(const nt_frame *frame, const nt_block_positions *patch)
{
    if (patch->reach * frame->frequency > NEAR_CELLS || frame->period[0] != 0) {
        return false;
    }
    const uint32_t margin = 4 * (uint32_t)NEAR_CELLS; /* skewing at most doubles an offset */
    for (int axis = 0; axis < patch->dimensions; axis++) {
        uint32_t low_word = (uint32_t)(int64_t)frame->cell[axis] + NT_CELL_BIAS;
        if (low_word + margin < 2 * margin) {
            return false;
        }
    }
    return true;
}

void nt_frame_init(nt_frame *frame, const nt_octave *octave, const nt_source *source,
                   const nt_block_positions *patch)
{
    uint64_t fractal_stream = draw(draw(0, (uint64_t)source->seed), source->stream);
    uint64_t stream = draw(fractal_stream, (uint64_t)octave->index);
    uint64_t keys[] = {draw(stream, DRAW_KEYS), draw(stream, DRAW_KEYS + 1)};
    *frame = (nt_frame){
        .frequency = octave->frequency,
        .axis_keys = {(uint32_t)keys[0], (uint32_t)(keys[0] >> 32), (uint32_t)keys[1]},
        .key = (uint32_t)(keys[1] >> 32),
        .clock = clock_of(stream, source),
    };
    lay_lattice(frame, octave, patch->dimensions);
    for (int axis = 0; axis < patch->dimensions; axis++) {
        double shift = (double)(draw(stream, DRAW_OFFSETS + (uint64_t)axis) >> 32) * 0x1p-32;
        place_anchor(frame, axis, shift, patch);
    }
    frame->near = is_near(frame, patch);
}

bool nt_frame_in_one_cell(const nt_frame *frame, const nt_block_positions *patch)
{
    for (int axis = 0; axis < patch->dimensions; axis++) {
        if (fabs(frame->fraction[axis] - 0.5) + patch->reach * frame->frequency >= 0.5) {
            return false;
        }
    }
    return true;
}
