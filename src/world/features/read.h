/* A world's features, from GeoJSON (RFC 7946). */
#ifndef NOISETILE_WORLD_FEATURES_READ_H
#define NOISETILE_WORLD_FEATURES_READ_H

#include "solve/features/features.h"
#include "world/extends.h"

/* What their defaults depend on, and whether rivers and lakes can be had. */
extern const nt_choice nt_place_kinds[];

typedef struct {
    nt_ground ground;
    double highest; /* elevation */
    bool drains;
} nt_feature_setting;

/* Reads those of each file, the bases' first, and adds a hash of them to `hash`. A failure has its
 * line. Clear them after a failure too. */
bool nt_features_read(nt_features *features, const nt_lineage *lineage,
                      const nt_picture_source *files, nt_feature_setting setting, uint64_t *hash,
                      nt_error *error);
void nt_features_clear(nt_features *features);

#endif
