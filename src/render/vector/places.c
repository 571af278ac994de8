/* Points for the labels of named places. */
#include "layers.h"
#include "world/features/read.h"

/* The zooms for which a label stays, after which its place is far larger than a screen. */
static const int lifetimes[NT_PLACE_KINDS] = {
    [NT_PLACE_CONTINENT] = 4, [NT_PLACE_ISLAND] = 6, [NT_PLACE_SEA] = 5, [NT_PLACE_RANGE] = 5,
    [NT_PLACE_PEAK] = 99,     [NT_PLACE_RIVER] = 99, [NT_PLACE_LAKE] = 7};

static void add_point(nt_vector_tile *tile, const double at[2], const nt_mvt_value *values)
{
    nt_mvt_point point;
    if (nt_place_in_tile(tile->spec, at, 0, &point)) {
        nt_mvt_add_path(&tile->mvt, &point, 1);
        nt_mvt_end_feature(&tile->mvt, values);
    }
}

bool nt_find_summit_in_tile(nt_vector_tile *tile, const nt_named_place *peak, nt_summit *summit,
                            nt_error *error)
{
    const nt_spec *spec = tile->spec;
    const double margin = ldexp(NT_MVT_EXTENT * nt_summit_margin(spec, peak), (int)spec->window.z);
    *summit = (nt_summit){{peak->at[0], peak->at[1]}, NAN};
    return peak->kind != NT_PLACE_PEAK || spec->window.z < nt_first_zoom(peak) ||
           !nt_place_in_tile(spec, peak->at, margin + NT_PEAK_CLEARANCE, NULL) ||
           nt_summit_of(tile->sampler, spec, peak, NT_EXACTLY, summit, error);
}

/* A surveyed river is labelled along its course instead. */
static bool add_named(nt_vector_tile *tile, const nt_named_place *place, nt_error *error)
{
    const nt_spec *spec = tile->spec;
    const int64_t age = spec->window.z - nt_first_zoom(place);
    nt_summit summit;
    if (age < 0 || age >= lifetimes[place->kind] ||
        (place->kind == NT_PLACE_RIVER && place->cell >= 0)) {
        return true;
    }
    if (!nt_find_summit_in_tile(tile, place, &summit, error)) {
        return false;
    }
    add_point(tile, summit.at,
              (nt_mvt_value[]){{.string = nt_choice_word(nt_place_kinds, place->kind)},
                               {.string = place->name},
                               {.number = place->id},
                               {.number = nt_span_in_pixels(spec, place->span)},
                               {.number = place->kind == NT_PLACE_RANGE ? place->angle : NAN},
                               {.number = nt_summit_elevation(spec, summit.height)}});
    return true;
}

static bool add_places(nt_vector_tile *tile, nt_error *error)
{
    enum { LEAST_SITE_PIXELS = 6 };
    const nt_gazetteer *all = tile->gazetteer;
    bool ok = true;
    for (int number = 1; ok && all != NULL && number <= all->count; number++) {
        ok = add_named(tile, &all->places[number], error);
    }
    for (size_t i = 0; all != NULL && i < tile->spec->world->features.count; i++) {
        const nt_feature *site = &tile->spec->world->features.at[i];
        const double pixels = nt_span_in_pixels(tile->spec, 2 * site->size / site->metres);
        if (site->kind == NT_FEATURE_SITE && site->name[0] != '\0' && pixels >= LEAST_SITE_PIXELS) {
            add_point(tile, site->heart,
                      (nt_mvt_value[]){{.string = "site"},
                                       {.string = site->name},
                                       {.number = NAN},
                                       {.number = pixels},
                                       {.number = NAN},
                                       {.number = NAN}});
        }
    }
    return ok;
}

const nt_vector_kind nt_place_features = {
    {"place",
     "Where to label a world's named places, with the pixels that each spans, the degrees "
     "clockwise "
     "of a range's axis, and a peak's elevation in metres",
     NT_MVT_POINT,
     6,
     {{"kind", NT_MVT_STRING},
      {"name", NT_MVT_STRING},
      {"id", NT_MVT_NUMBER},
      {"span", NT_MVT_NUMBER},
      {"angle", NT_MVT_NUMBER},
      {"elevation", NT_MVT_NUMBER}}},
    add_places,
};
