/* From cells to pixels, through a quadratic B-spline. */
#include "landform.h"
#include "reading.h"

/* Near the coast, land is held under this many times the ground's height, so that it meets the sea
 * exactly where the ground does. */
#define SHORE_STEEPENING 4.0F

/* A number with its derivatives along u and v. */
typedef struct {
    float value, du, dv;
} dual;

static dual chain(dual x, float value, float derivative)
{
    return (dual){value, derivative * x.du, derivative * x.dv};
}

static dual plus(dual a, float share, dual b)
{
    return (dual){a.value + share * b.value, a.du + share * b.du, a.dv + share * b.dv};
}

static dual times(dual a, dual b)
{
    return (dual){a.value * b.value, a.du * b.value + a.value * b.du,
                  a.dv * b.value + a.value * b.dv};
}

/* 0 where x is at `from`, easing to 1 where it is at `to`. */
static dual ease(dual x, float from, float to)
{
    const float t = nt_within((x.value - from) / (to - from), 0, 1);
    return chain(x, t * t * (3 - 2 * t), 6 * t * (1 - t) / (to - from));
}

static dual positive_part(dual x)
{
    return x.value > 0 ? x : (dual){0};
}

/* The spline through some field of the nine cells round `middle`. It works on differences from the
 * middle one, so that level water is exactly level. */
#define SPLINE(field)                                                                     \
    spline(x, y,                                                                          \
           (float[]){field(middle - NT_SHEET_SIDE - 1), field(middle - NT_SHEET_SIDE),    \
                     field(middle - NT_SHEET_SIDE + 1), field(middle - 1), field(middle), \
                     field(middle + 1), field(middle + NT_SHEET_SIDE - 1),                \
                     field(middle + NT_SHEET_SIDE), field(middle + NT_SHEET_SIDE + 1)})

static inline dual spline(const nt_axis_sample *x, const nt_axis_sample *y, const float values[9])
{
    dual sum = {0};
    for (int row = 0; row < 3; row++) {
        const float a = values[3 * row] - values[4];
        const float b = values[3 * row + 1] - values[4];
        const float c = values[3 * row + 2] - values[4];
        const float along = x->weights[0] * a + x->weights[1] * b + x->weights[2] * c;
        sum.value += y->weights[row] * along;
        sum.du += y->weights[row] * (x->slopes[0] * a + x->slopes[1] * b + x->slopes[2] * c);
        sum.dv += y->slopes[row] * along;
    }
    sum.value += values[4];
    return sum;
}

#define HEIGHT(cell) (nt_bed(cell) + (cell)->relief)
#define DEPTH(cell) (cell)->depth
#define CHANNEL(cell) (cell)->channel
#define CHANNEL_DEPTH(cell) (cell)->channel_depth

/* A parabola from 0 at the coast, which reaches the lattice's height tangentially. */
static dual meet_coast(dual height, dual ground)
{
    if (ground.value <= 0) {
        return ground;
    }
    height.value += 0.05F; /* land is never quite awash */
    const dual limit = chain(ground, SHORE_STEEPENING * ground.value, SHORE_STEEPENING);
    if (limit.value >= 2 * height.value) {
        return height;
    }
    const float share = limit.value / (2 * height.value);
    return plus(chain(limit, limit.value * (1 - 0.5F * share), 1 - share), share * share,
                (dual){0, height.du, height.dv});
}

typedef struct {
    dual water;                  /* the depth of the river */
    dual cut;                    /* of its bed and banks into the ground */
    float channel, channel_pace; /* and its change across a cell */
} river;

static river river_at(const nt_cell *middle, const nt_axis_sample *x, const nt_axis_sample *y,
                      dual ground, float across)
{
    const dual channel = SPLINE(CHANNEL);
    const float pace = sqrtf(channel.du * channel.du + channel.dv * channel.dv) / across;
    if (channel.value <= -1) {
        return (river){.channel = channel.value, .channel_pace = pace};
    }
    /* It dies away under the sea. */
    const dual depth = times(SPLINE(CHANNEL_DEPTH), ease(ground, NT_DEEPEST_MOUTH, 0));
    const dual water = times(depth, positive_part(channel));
    return (river){water, plus(water, 0.6F, times(depth, ease(channel, -1, 0))), channel.value,
                   pace};
}

/* How much of a pixel lies where `x` is above 0, if it changes by `pace` across the pixel. */
static float coverage(float x, float pace)
{
    return nt_within(0.5F + x / (pace + 1e-12F), 0, 1);
}

static dual quantity_at(const nt_reading *read, const nt_cell *middle, const nt_axis_sample *x,
                        const nt_axis_sample *y, dual ground)
{
    const river stream = river_at(middle, x, y, ground, read->across);
    if (read->quantity == NT_DRAINED_HEIGHT) {
        return plus(meet_coast(SPLINE(HEIGHT), ground), -1, stream.cut);
    }
    if (ground.value < 0) {
        return (dual){0};
    }
    if (read->quantity == NT_DRAINED_FLOW) {
        return (dual){.value = stream.channel > 0 ? nt_square_kilometres(middle->channel_flow) : 0};
    }
    const dual lake = SPLINE(DEPTH);
    if (read->quantity == NT_DRAINED_WATER) {
        return plus(stream.water, 1, positive_part(lake));
    }
    const float lake_pace = sqrtf(lake.du * lake.du + lake.dv * lake.dv) / read->across;
    return (dual){
        .value = nt_larger(coverage(stream.channel, stream.channel_pace * read->pixel_cells),
                           nt_within(lake.value / (lake_pace * read->pixel_cells + 1e-12F), 0, 1))};
}

static void read_pixel(const nt_reading *read, const nt_sheet *sheet, int column, int row)
{
    const nt_axis_sample *x = &read->samples[0][column];
    const nt_axis_sample *y = &read->samples[1][row];
    const int i = row * NT_BLOCK + column;
    const nt_channel *in = read->ground->channels;
    const dual ground = {in[0].at[i], read->slopes ? in[1].at[i] : 0,
                         read->slopes ? in[2].at[i] : 0};
    dual found = quantity_at(read, &sheet->cells[y->cell * NT_SHEET_SIDE + x->cell], x, y, ground);
    if (x->fade < 1 || y->fade < 1) {
        const dual plain = read->quantity == NT_DRAINED_HEIGHT ? ground : (dual){0};
        const dual fade =
            times((dual){x->fade, x->fade_slope, 0}, (dual){y->fade, 0, y->fade_slope});
        found = plus(plain, 1, times(fade, plus(found, -1, plain)));
    }
    read->out->channels[0].at[i] = found.value;
    read->out->channels[1].at[i] = found.du;
    read->out->channels[2].at[i] = found.dv;
}

void nt_interpolate_sheet(const nt_reading *read, const nt_sheet *sheet, const nt_span spans[2])
{
    for (int row = spans[1].first; row < spans[1].end; row++) {
        for (int column = spans[0].first; column < spans[0].end; column++) {
            read_pixel(read, sheet, column, row);
        }
    }
}
