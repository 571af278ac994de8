#include "places.h"
#include "simd/loops.h"

enum { BATCH = NT_BLOCK * NT_BLOCK };

static void take_heights(const nt_spec *spec, const nt_samples *heights, size_t first, size_t count,
                         nt_place_values values)
{
    const double low = spec->elevation[0];
    const double span = spec->elevation[1] - low;
    const double aspect = span / spec->width;
    if (values.elevations != NULL) {
        NT_EACH_AT_ONCE(i, 0, (int)count) {
            values.elevations[first + (size_t)i] = low + heights->channels[0].at[i] * span;
        }
    }
    for (size_t i = 0; values.gradients != NULL && i < count; i++) {
        values.gradients[first + i][0] = heights->channels[1].at[i] * aspect;
        values.gradients[first + i][1] = heights->channels[2].at[i] * aspect;
    }
}

static void take_channels(const nt_piece *piece, size_t channels, size_t count, double *values)
{
    for (size_t channel = 0; channel < channels; channel++) {
        for (size_t i = 0; i < count; i++) {
            values[i * channels + channel] = piece->outputs[channel]->channels[0].at[i] + 0.0;
        }
    }
}

/* Its heights, or else its channels. */
static bool measure(nt_sampler *sampler, const nt_spec *spec, nt_places places,
                    nt_place_values values, nt_error *error)
{
    const size_t channels = values.channels != NULL ? (size_t)spec->field.channel_count : 0;
    if (!nt_sampler_begin_places(sampler, &spec->field, nt_window_detail(&spec->window),
                                 values.gradients != NULL, error)) {
        return false;
    }
    for (size_t first = 0; first < places.count; first += BATCH) {
        const size_t count = places.count - first < BATCH ? places.count - first : BATCH;
        const nt_piece piece =
            nt_sample_places(sampler, spec->width, (nt_places){count, places.at + first});
        if (piece.failed) {
            return false;
        }
        if (channels > 0) {
            take_channels(&piece, channels, count, values.channels + first * channels);
        } else {
            take_heights(spec, piece.outputs[0], first, count, values);
        }
    }
    return true;
}

bool nt_measure_places(nt_sampler *sampler, const nt_spec *spec, nt_places places,
                       nt_place_values values, nt_error *error)
{
    const nt_spec heights = nt_spec_of_heights(spec);
    const bool wants_heights = values.elevations != NULL || values.gradients != NULL;
    const bool wants_channels = values.channels != NULL && spec->field.channel_count > 0;
    const nt_place_values of_ground = {values.elevations, values.gradients, NULL};
    const nt_place_values of_nodes = {.channels = values.channels};
    return (!wants_heights || measure(sampler, &heights, places, of_ground, error)) &&
           (!wants_channels || measure(sampler, spec, places, of_nodes, error));
}
