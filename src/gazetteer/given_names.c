/* The names of a world's features. Each goes to the place that lies there, or else to a new one. */
#include "survey.h"

#include <string.h>

enum { VOTES = 9 };

#define NEAR_A_SUMMIT 0.1 /* of a peak's reach: a label there names it, and not its range */
#define LABEL_SPAN (0.25 / NT_SURVEY_SIDE)

static nt_named_place *owner_at(nt_gazetteer *all, nt_place_kind kind, const double at[2])
{
    const int cell = nt_cell_holding(all, at);
    const int number = cell >= 0 ? all->owners[nt_overlay_of(kind)][cell] : 0;
    const bool is_sea = all->places[number].kind == NT_PLACE_SEA;
    return number != 0 && is_sea == (kind == NT_PLACE_SEA) &&
                   (kind != NT_PLACE_RIVER || all->is_course[cell])
               ? &all->places[number]
               : NULL;
}

/* The one that most of a line lies on. */
static nt_named_place *owner_along(nt_gazetteer *all, nt_place_kind kind, const nt_geometry *line)
{
    nt_named_place *votes[VOTES];
    nt_named_place *best = NULL;
    int most = 0;
    for (int k = 0; k < VOTES; k++) {
        double at[2];
        nt_geometry_point_at(line, line->length * (k + 0.5) / VOTES, at);
        votes[k] = owner_at(all, kind, at);
        int count = 0;
        for (int other = 0; votes[k] != NULL && other <= k; other++) {
            count += votes[other] == votes[k];
        }
        best = count > most ? votes[k] : best;
        most = count > most ? count : most;
    }
    return best;
}

/* `radius` is on the map. */
static nt_named_place *nearest_peak(nt_gazetteer *all, const double at[2], double radius)
{
    nt_named_place *nearest = NULL;
    for (nt_named_place *place = &all->places[1]; place <= &all->places[all->count]; place++) {
        if (place->kind == NT_PLACE_PEAK && nt_map_distance(all, at, place->at) < radius) {
            radius = nt_map_distance(all, at, place->at);
            nearest = place;
        }
    }
    return nearest;
}

/* ---- Labels ---- */

static bool find_labelled_peak(nt_survey *survey, const nt_feature *label, nt_named_place **peak,
                               nt_error *error)
{
    const double *at = label->shape.segments->ends[0];
    const double reach = nt_summit_reach(survey->spec) * survey->spec->world->width / label->metres;
    nt_gazetteer *all = survey->all;
    for (nt_named_place *place = &all->places[1]; place <= &all->places[all->count]; place++) {
        nt_summit summit;
        if (place->kind != NT_PLACE_PEAK ||
            nt_map_distance(all, at, place->at) >= NT_FARTHEST_SUMMIT * reach) {
            continue;
        }
        if (!nt_summit_of(survey->sampler, survey->spec, place, NT_EXACTLY, &summit, error)) {
            return false;
        }
        *peak = nt_map_distance(all, at, summit.at) < NEAR_A_SUMMIT * reach ? place : *peak;
    }
    return true;
}

/* Unless it says which, it names the first of these that lies there. */
static bool find_labelled(nt_survey *survey, const nt_feature *label, nt_named_place **place,
                          nt_error *error)
{
    static const nt_place_kind kinds[] = {NT_PLACE_LAKE, NT_PLACE_RIVER, NT_PLACE_RANGE,
                                          NT_PLACE_ISLAND, NT_PLACE_SEA};
    const double *at = label->shape.segments->ends[0];
    const bool is_free = label->names == NT_NO_PLACE_KIND;
    if ((is_free || label->names == NT_PLACE_PEAK) &&
        !find_labelled_peak(survey, label, place, error)) {
        return false;
    }
    for (size_t k = 0; is_free && *place == NULL && k < NT_COUNT(kinds); k++) {
        *place = owner_at(survey->all, kinds[k], at);
    }
    if (!is_free && label->names != NT_PLACE_PEAK) {
        *place = owner_at(survey->all, label->names, at);
    }
    return true;
}

/* ---- Other features ---- */

static nt_place_kind kind_of(const nt_feature *feature, bool has_water)
{
    switch (feature->kind) {
    case NT_FEATURE_LAND:
        return NT_PLACE_ISLAND;
    case NT_FEATURE_SEA:
        return NT_PLACE_SEA;
    case NT_FEATURE_MOUNTAIN:
    case NT_FEATURE_VOLCANO:
        return feature->shape.length > 0 ? NT_PLACE_RANGE : NT_PLACE_PEAK;
    case NT_FEATURE_RIVER:
        return NT_PLACE_RIVER;
    case NT_FEATURE_LAKE:
        return NT_PLACE_LAKE;
    case NT_FEATURE_LABEL:
        return feature->names != NT_NO_PLACE_KIND ? feature->names
               : has_water                        ? NT_PLACE_ISLAND
                                                  : NT_PLACE_RANGE;
    default:
        return NT_NO_PLACE_KIND;
    }
}

static void find_middle(const nt_feature *feature, double at[2])
{
    memcpy(at, feature->is_area ? feature->heart : feature->shape.segments->ends[0],
           sizeof(double[2]));
    if (!feature->is_area && feature->shape.length > 0) {
        nt_geometry_point_at(&feature->shape, feature->shape.length / 2, at);
    }
}

/* A feature that the survey cannot see must not take the name of a great place beside it. */
static nt_named_place *find_drawn(nt_gazetteer *all, const nt_feature *feature, nt_place_kind kind)
{
    const double cells = feature->size / feature->metres * NT_SURVEY_SIDE;
    if (kind == NT_PLACE_PEAK) {
        return nearest_peak(all, feature->shape.segments->ends[0], cells / NT_SURVEY_SIDE);
    }
    if (feature->is_area) {
        return cells >= 0.5 ? owner_at(all, kind, feature->heart) : NULL;
    }
    return feature->shape.length * NT_SURVEY_SIDE >= VOTES / 2.0
               ? owner_along(all, kind, &feature->shape)
               : NULL;
}

/* Twice the area within an outline, on the map. */
static double twice_area_of(const nt_geometry *shape)
{
    double sum = 0;
    for (const nt_segment *edge = shape->segments; edge < shape->segments + shape->count; edge++) {
        sum += (edge->ends[1][0] - edge->ends[0][0]) * (edge->ends[0][1] + edge->ends[1][1]);
    }
    return fabs(sum);
}

/* Its id comes after those of all the cells. */
static nt_named_place *add_drawn(nt_survey *survey, const nt_feature *feature, nt_place_kind kind)
{
    const nt_world *world = survey->spec->world;
    const double scale = feature->metres / world->width;
    const double radius = feature->kind == NT_FEATURE_LABEL ? 0 : feature->size / feature->metres;
    const double length = feature->shape.length;
    const double area = feature->is_area ? twice_area_of(&feature->shape) / 2 : 2 * radius * length;
    nt_named_place *place = &survey->all->places[++survey->all->count];
    *place = (nt_named_place){
        kind,
        (NT_PLACE_KINDS * NT_SURVEY_CELLS) + (int32_t)(feature - world->features.at),
        .box = *feature->shape.boxes,
        .size = kind == NT_PLACE_RIVER ? length * scale : area * scale * scale,
        .reach =
            fmin(nt_summit_reach(survey->spec), (radius > 0 ? radius : LABEL_SPAN) * scale / 4),
        .span = feature->kind == NT_FEATURE_LABEL ? LABEL_SPAN
                : kind == NT_PLACE_RIVER          ? length
                : kind == NT_PLACE_PEAK           ? 8 * radius
                                                  : sqrt(area),
        .cell = -1};
    find_middle(feature, place->at);
    return place;
}

/* A place whose made-up name is the same loses that. */
static void give_name(nt_gazetteer *all, nt_named_place *place, const nt_feature *feature)
{
    for (nt_named_place *other = &all->places[1]; other <= &all->places[all->count]; other++) {
        if (other->kind == place->kind && !other->is_given &&
            strcmp(other->name, feature->name) == 0) {
            other->name[0] = '\0';
        }
    }
    memcpy(place->name, feature->name, sizeof place->name);
    place->is_given = true;
}

bool nt_take_given_names(nt_survey *survey, nt_error *error)
{
    const nt_world *world = survey->spec->world;
    for (size_t i = 0; i < world->features.count; i++) {
        const nt_feature *feature = &world->features.at[i];
        const nt_place_kind kind = kind_of(feature, world->atmosphere);
        if (feature->name[0] == '\0' || kind == NT_NO_PLACE_KIND) {
            continue;
        }
        nt_named_place *place = NULL;
        if (feature->kind != NT_FEATURE_LABEL) {
            place = find_drawn(survey->all, feature, kind);
        } else if (!find_labelled(survey, feature, &place, error)) {
            return false;
        }
        if (place == NULL) {
            place = add_drawn(survey, feature, kind);
            if (kind == NT_PLACE_PEAK && !nt_bound_peak(survey, place, error)) {
                return false;
            }
        }
        give_name(survey->all, place, feature);
    }
    return true;
}
