#include "overlay.h"
#include "geo/projection.h"
#include "render/shading.h"

#include <stdlib.h>
#include <string.h>

enum { CENTRE = NT_BLOCK_CENTRE * NT_BLOCK + NT_BLOCK_CENTRE };

/* A tile's goes by the middle of the block, so that every tile which shares the block agrees. */
static double block_pitch(const nt_window *window, nt_surface surface, size_t row)
{
    if (!nt_window_is_tile(window)) {
        return fmax(nt_window_ground_pitch(window, surface, 0),
                    nt_window_ground_pitch(window, surface, 1));
    }
    const int64_t middle = (nt_window_pixel(window, 1, row) & -NT_BLOCK) + NT_BLOCK_CENTRE;
    double v[2];
    nt_window_position(window, 1, middle, v);
    return nt_tile_projection(surface)->ground_scale(fmin(v[0], 1)) / nt_window_resolution(window);
}

double nt_pitch_of_things(const nt_field *field, const nt_window *window, size_t row)
{
    if (field->cover != NT_COVER_COLOURS) {
        return 0;
    }
    const nt_cover *cover = field->graph->cover;
    const double pitch = field->graph->ground.width * block_pitch(window, field->surface, row);
    for (int i = 0; i < cover->count; i++) {
        if (nt_scatter_fade(&cover->layers[i].scatter, pitch) > 0) {
            return pitch;
        }
    }
    return 0;
}

/* On the sphere, the short way round. */
static float offset_of(const nt_overlay *overlay, const nt_field *field, int axis, double at)
{
    double offset = at - overlay->map.at[axis][CENTRE];
    if (axis == 0 && field->surface == NT_SPHERE) {
        offset += (offset < -0.5) - (offset > 0.5);
    }
    return (float)(offset * field->graph->ground.width);
}

static void widen(float box[4], float x, float y)
{
    box[0] = x < box[0] ? x : box[0];
    box[1] = y < box[1] ? y : box[1];
    box[2] = x > box[2] ? x : box[2];
    box[3] = y > box[3] ? y : box[3];
}

/* Gives the box of the piece's offsets. */
static void clear(nt_overlay *overlay, const nt_field *field, float box[4])
{
    static const float empty[] = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    const nt_piece *piece = &overlay->piece;
    memcpy(box, empty, sizeof empty);
    for (int row = piece->rows.first; row < piece->rows.end; row++) {
        for (int i = row * NT_BLOCK; i < (row + 1) * NT_BLOCK; i++) {
            overlay->offsets[0].at[i] = offset_of(overlay, field, 0, overlay->map.at[0][i]);
            overlay->offsets[1].at[i] = offset_of(overlay, field, 1, overlay->map.at[1][i]);
            overlay->colours[0].at[i] = overlay->colours[1].at[i] = overlay->colours[2].at[i] = 0;
            overlay->open.at[i] = overlay->sun.at[i] = 1;
            overlay->own_sun.at[i] = overlay->tops.at[i] = 0;
        }
        float *own = memcpy(overlay->row_boxes[row], empty, sizeof empty);
        for (int i = piece->columns.first; i < piece->columns.end; i++) {
            widen(own, overlay->offsets[0].at[row * NT_BLOCK + i],
                  overlay->offsets[1].at[row * NT_BLOCK + i]);
        }
        widen(box, own[0], own[1]);
        widen(box, own[2], own[3]);
    }
}

/* Shadows fall to the south-east, so more of the north-west can reach the piece. */
static bool find_near(const nt_overlay *overlay, nt_sampler *sampler, const nt_field *field,
                      const nt_scatter *group, const float offsets[4], nt_buffer *things,
                      nt_error *error)
{
    const double width = field->graph->ground.width;
    double box[4];
    for (int side = 0; side < 4; side++) {
        box[side] = overlay->map.at[side % 2][CENTRE] + offsets[side] / width;
    }
    const double poleward = fmin(fmax(fmin(box[1], 1 - box[3]), 0), 0.5);
    const double size =
        group->size / (width * nt_tile_projection(field->surface)->ground_scale(poleward));
    for (int side = 0; side < 4; side++) {
        box[side] += size * (side < 2 ? -NT_THING_REACH_DOWN : NT_THING_REACH_UP);
    }
    return nt_find_things(sampler, field, (nt_sites){group->spacing, 1}, box, things, error);
}

/* Larger things stand over smaller ones. No two compare equal, so every block has one order. */
static int compare_sizes(const void *a, const void *b)
{
    const nt_thing *first = a;
    const nt_thing *second = b;
    const double gap = first->size != second->size     ? first->size - second->size
                       : first->at[0] != second->at[0] ? first->at[0] - second->at[0]
                                                       : first->at[1] - second->at[1];
    return (gap > 0) - (gap < 0);
}

bool nt_fill_overlay(nt_overlay *overlay, nt_sampler *sampler, const nt_spec *spec, double pitch,
                     nt_isa isa, nt_error *error)
{
    static const nt_thing_drawer *const drawers[] = {NT_LIST_PER_ISA(nt_draw_thing)};
    const nt_field *field = &spec->field;
    const nt_cover *cover = field->graph->cover;
    float box[4];
    clear(overlay, field, box);
    nt_buffer found = {0};
    bool ok = true;
    for (int i = 0; ok && i < cover->count; i++) {
        const nt_scatter *group = nt_group_led_by(cover, i);
        if (group != NULL && nt_scatter_fade(group, pitch) > 0) {
            ok = find_near(overlay, sampler, field, group, box, &found, error);
        }
    }
    nt_thing *things = (nt_thing *)found.data;
    const size_t count = ok ? found.size / sizeof *things : 0;
    if (count > 0) {
        qsort(things, count, sizeof *things, compare_sizes);
    }
    for (size_t i = 0; i < count; i++) {
        const float offset[] = {offset_of(overlay, field, 0, things[i].at[0]),
                                offset_of(overlay, field, 1, things[i].at[1])};
        const float height = things[i].scale * (float)nt_shaded_slope_scale(spec, things[i].scale);
        things[i].slope[0] *= height;
        things[i].slope[1] *= height;
        (*drawers[isa])(overlay, &things[i], offset, pitch);
    }
    free(things);
    return ok;
}
