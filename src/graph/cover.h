/* A world's kinds of ground, as layers that are painted one over another. */
#ifndef NOISETILE_GRAPH_COVER_H
#define NOISETILE_GRAPH_COVER_H

#include "base/colour.h"
#include "field.h"
#include "graph.h"

enum { NT_MAX_COVER_LAYERS = 32, NT_MAX_KIND_NAME = 31, NT_MAX_SPACINGS = 4 };

/* Every legend starts with these. */
enum { NT_KIND_SEA, NT_KIND_FRESH_WATER, NT_WATER_KINDS };

typedef enum { NT_THING_CROWN, NT_THING_CONE, NT_THING_ROCK } nt_thing_shape;

/* The things that stand on a layer. Lengths are in metres, and 0 if it has none. */
typedef struct {
    double spacing, size;
    nt_thing_shape shape;
} nt_scatter;

typedef struct {
    char name[NT_MAX_KIND_NAME + 1];
    uint8_t kind;   /* the number of that name in the legend */
    uint8_t number; /* its own, from 1; water has 0 */
    uint8_t rgb[3];
    double texture;
    bool floats;
    nt_operand where;
    nt_scatter scatter;
} nt_cover_layer;

struct nt_cover {
    /* NULL if `where` names the world's nodes. Else it names these, whose first stands for the
     * world's output. */
    nt_graph *own_nodes;
    bool has_water;
    int count;
    nt_cover_layer layers[NT_MAX_COVER_LAYERS], fresh_water;

    nt_colour_table legend;
    const char *names[NT_WATER_KINDS + NT_MAX_COVER_LAYERS];
};

extern const nt_object_form nt_cover_layer_form, nt_scatter_form;

/* Layers of one spacing share their sites. This gives the largest of such a group; and for any
 * other layer, NULL. */
const nt_scatter *nt_group_led_by(const nt_cover *cover, int layer);

enum { NT_MAX_SITES = 250000 }; /* that one list or level tries */

/* The field that decides what stands on a site, and the detail at which it does so where the ground
 * has this scale. */
nt_field nt_field_of_sites(const nt_field *field);
double nt_detail_of_sites(const nt_field *field, double spacing, double scale);

/* How far things have faded in, from 0 to 1, among pixels of `pitch` metres. */
static inline float nt_scatter_fade(const nt_scatter *scatter, double pitch)
{
    const double first_pixels = 1.75; /* across one, where it starts; at twice that it is done */
    return pitch > 0 ? (float)fmin(fmax(scatter->size / pitch / first_pixels - 1, 0), 1) : 0;
}

/* Reads a world file's "cover". The result is the caller's to free(). */
nt_cover *nt_cover_read(const cJSON *list, const nt_graph *graph, nt_error *error);

#endif
