/* Rivers, in reaches of one size. */
#include "simplify.h"
#include "streams.h"

#include <math.h>

/* Each step is √2 times the last. */
static int rank_of(const nt_stretch *line)
{
    return ilogb(line->flow * line->flow);
}

/* A reach ends at a confluence, and where its flow passes into the next rank. */
static bool is_one_reach(const nt_stretch *line)
{
    const nt_stretch *next = line->next;
    return next->inflows == 1 && rank_of(next) == rank_of(line) && next->river == line->river &&
           (next->width > 0) == (line->width > 0);
}

static double round_to_two_digits(double value)
{
    const double exponent = value > 0 ? floor(log10(value)) - 1 : 0;
    return exponent < 0 ? round(value * pow(10, -exponent)) / pow(10, -exponent)
                        : round(value / pow(10, exponent)) * pow(10, exponent);
}

static void add_reach(nt_vector_tile *tile, const nt_stretch *first)
{
    size_t count = 0;
    const nt_stretch *last = first;
    tile->line[count++] = nt_rounded_point(first->ends[0]);
    for (const nt_stretch *line = first; line != NULL; line = line->next) {
        tile->line[count++] = nt_rounded_point(line->ends[1]);
        last = line;
    }
    nt_mvt_add_path(&tile->mvt, tile->line, nt_simplify_line(tile->line, count));
    const nt_named_place *river = first->river;
    nt_mvt_end_feature(&tile->mvt,
                       (nt_mvt_value[]){{.number = round_to_two_digits(last->flow)},
                                        {.number = round_to_two_digits(last->width)},
                                        {.string = river != NULL ? river->name : NULL},
                                        {.number = river != NULL ? river->id : (double)NAN}});
}

static bool add_waterways(nt_vector_tile *tile, nt_error *error)
{
    return nt_draw_streams(tile, &(nt_stream_drawing){is_one_reach, add_reach}, error);
}

const nt_vector_kind nt_waterway_features = {
    {"waterway",
     "Rivers, drawn downstream, with the km² that drain through them and their width in metres, "
     "which is 0 for a dry bed",
     NT_MVT_LINE,
     4,
     {{"flow", NT_MVT_NUMBER},
      {"width", NT_MVT_NUMBER},
      {"name", NT_MVT_STRING},
      {"id", NT_MVT_NUMBER}}},
    add_waterways,
};
