#include "octave_lattice.h"

#include <math.h>

/* What the words of an octave's random stream are used for. */
enum { WORD_KEYS = 0, WORD_OFFSETS = 2, WORD_KEYFRAMES = 5 };

/* A bijection in which each input bit affects every output bit. Its multipliers are the first 64
 * bits of the fractions of sqrt(3) and sqrt(5). */
static uint64_t mix64(uint64_t x)
{
    x = (x ^ x >> 32) * 0xbb67ae8584caa73bU;
    x = (x ^ x >> 29) * 0x3c6ef372fe94f82bU;
    return x ^ x >> 32;
}

/* A counter-based generator, whose words can seed further streams. The step is 2^64 / phi. */
static uint64_t stream_word(uint64_t stream, uint64_t index)
{
    return mix64(stream + (index + 1) * 0x9e3779b97f4a7c15U);
}

static uint32_t keyframe_key(uint64_t keyframes, int64_t keyframe, int64_t loop)
{
    if (loop != 0) {
        keyframe = (keyframe % loop + loop) % loop;
    }
    return (uint32_t)stream_word(keyframes, (uint64_t)keyframe);
}

static nt_keyframe_time keyframe_time_of(uint64_t keyframes, const nt_source *source)
{
    double time = source->loop != 0 ? fmod(source->time, (double)source->loop) : source->time;
    if (time == 0) {
        return (nt_keyframe_time){.animated = false};
    }
    double whole = floor(time);
    nt_keyframe_time keyed = {.animated = true, .fraction = (float)(time - whole)};
    for (int i = 0; i < 3; i++) {
        keyed.keys[i] = keyframe_key(keyframes, (int64_t)whole + i, source->loop);
    }
    for (int i = 0; i < 2; i++) {
        keyed.start_keys[i] = keyframe_key(keyframes, i, source->loop);
    }
    return keyed;
}

/* A simplex lattice that repeats: rows of triangles along u, stretched slightly so that a whole
 * number fit the map. Unstretched, a side is sqrt(2/3) cells and a row is sqrt(1/2) high. Rows come
 * in pairs, since each is shifted by half a side. Point (i, j) is hashed as (2i - j, j), because
 * the first of those depends on u alone, and the second on v. */
static void set_simplex_rows(nt_octave_lattice *lattice, nt_repeat repeat)
{
    double columns = fmax(1, round(lattice->frequency * sqrt(1.5)));
    double row_pairs = fmax(1, round(lattice->frequency * sqrt(0.5)));
    lattice->kind = NT_SIMPLEX_ROWS;
    lattice->matrix[0][0] = columns;
    lattice->matrix[0][1] = row_pairs;
    lattice->matrix[1][1] = 2 * row_pairs;
    lattice->period[0] = 2 * columns;
    lattice->period[1] = repeat == NT_REPEAT_XY ? 2 * row_pairs : 0;
}

static void set_geometry(nt_octave_lattice *lattice, const nt_lattice_spec *spec, int dimensions)
{
    nt_repeat repeat = dimensions == 2 ? spec->repeat : NT_REPEAT_NONE;
    if (spec->simplex && repeat != NT_REPEAT_NONE) {
        set_simplex_rows(lattice, repeat);
        return;
    }
    double skew = spec->simplex ? spec->frequency * NT_SKEW(dimensions) : 0;
    lattice->kind = spec->simplex ? NT_SIMPLICES : NT_SQUARES;
    for (int row = 0; row < dimensions; row++) {
        for (int column = 0; column < dimensions; column++) {
            lattice->matrix[row][column] = row == column ? spec->frequency + skew : skew;
        }
    }
    lattice->period[0] = repeat != NT_REPEAT_NONE ? spec->frequency : 0;
    lattice->period[1] = repeat == NT_REPEAT_XY ? spec->frequency : 0;
}

/* Splits the anchor's lattice coordinate into a cell and a fraction. They may need 46 and 40 bits,
 * more than one double has, so fma recovers what rounding takes from each product. */
static void locate_anchor(nt_octave_lattice *lattice, int axis, double shift,
                          const nt_block_positions *positions)
{
    double cell = 0;
    double fraction = shift;
    for (int from = 0; from < positions->dimensions; from++) {
        double factor = lattice->matrix[axis][from];
        if (factor != 0) {
            const double *x = positions->anchor[from];
            double product = factor * x[0];
            double whole = (double)(int64_t)product;
            cell += whole;
            fraction += (product - whole) + (fma(factor, x[0], -product) + factor * x[1]);
        }
    }
    double carry = floor(fraction);
    lattice->cell[axis] = cell + carry;
    lattice->fraction[axis] = fraction - carry;
}

static bool fits_floats(const nt_octave_lattice *lattice, const nt_block_positions *positions)
{
    if (positions->max_offset * lattice->frequency > NT_MAX_FLOAT_CELLS ||
        lattice->period[0] != 0) {
        return false;
    }
    /* The low word must not wrap within the block. */
    const uint32_t margin =
        4 * (uint32_t)NT_MAX_FLOAT_CELLS; /* skewing at most doubles an offset */
    for (int axis = 0; axis < positions->dimensions; axis++) {
        uint32_t low_word = (uint32_t)(int64_t)lattice->cell[axis] + NT_CELL_BIAS;
        if (low_word + margin < 2 * margin) {
            return false;
        }
    }
    return true;
}

nt_octave_seeds nt_seeds_of_octave(const nt_source *source, int index)
{
    uint64_t fractal_stream = stream_word(stream_word(0, (uint64_t)source->seed), source->stream);
    uint64_t stream = stream_word(fractal_stream, (uint64_t)index);
    uint64_t keys[] = {stream_word(stream, WORD_KEYS), stream_word(stream, WORD_KEYS + 1)};
    nt_octave_seeds seeds = {{(uint32_t)keys[0], (uint32_t)(keys[0] >> 32), (uint32_t)keys[1]},
                             (uint32_t)(keys[1] >> 32),
                             .keyframes = stream_word(stream, WORD_KEYFRAMES)};
    for (int axis = 0; axis < 3; axis++) {
        seeds.shifts[axis] =
            (double)(stream_word(stream, WORD_OFFSETS + (uint64_t)axis) >> 32) * 0x1p-32;
    }
    return seeds;
}

void nt_octave_lattice_init(nt_octave_lattice *lattice, const nt_lattice_spec *spec,
                            const nt_source *source, const nt_block_positions *positions)
{
    const nt_octave_seeds seeds = nt_seeds_of_octave(source, spec->index);
    *lattice = (nt_octave_lattice){
        .frequency = spec->frequency,
        .axis_keys = {seeds.axis_keys[0], seeds.axis_keys[1], seeds.axis_keys[2]},
        .key = seeds.key,
        .time = keyframe_time_of(seeds.keyframes, source),
    };
    set_geometry(lattice, spec, positions->dimensions);
    for (int axis = 0; axis < positions->dimensions; axis++) {
        locate_anchor(lattice, axis, seeds.shifts[axis], positions);
    }
    lattice->in_floats = fits_floats(lattice, positions);
}

bool nt_block_in_one_cell(const nt_octave_lattice *lattice, const nt_block_positions *positions)
{
    for (int axis = 0; axis < positions->dimensions; axis++) {
        if (fabs(lattice->fraction[axis] - 0.5) + positions->max_offset * lattice->frequency >=
            0.5) {
            return false;
        }
    }
    return true;
}
