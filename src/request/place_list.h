/* Reading lists of places, as a URL or a request's body has them. */
#ifndef NOISETILE_REQUEST_PLACE_LIST_H
#define NOISETILE_REQUEST_PLACE_LIST_H

#include "geo/place.h"

#define NT_MAX_PLACES 20000

/* Each gives from 1 to NT_MAX_PLACES places, and the caller frees their array. */

/* "A,B;A,B;..." */
bool nt_read_path(nt_text text, nt_places *places, nt_error *error);

/* A Point, MultiPoint or LineString: bare, in a Feature, or as a collection's one feature. A NUL
 * must follow the text. */
bool nt_read_geojson(nt_text text, nt_places *places, nt_error *error);

#endif
