/* It is the server's style for such tiles, with its sources and its view fitted to the export. */
#include "export_style.h"

#include "style.h"

static void put_vector_style(nt_json root, const nt_spec *spec, const char *url)
{
    nt_put_style_head(root, spec);
    cJSON_DeleteItemFromObject(root.item, "pitch"); /* the map is flat */
    nt_json source = nt_put_object(nt_put_object(root, "sources"), "features");
    nt_put_string(source, "type", "vector");
    nt_put_string(source, "url", url);
    nt_put_atlas_layers(nt_put_array(root, "layers"), spec, "features");
}

/* It opens no farther out than where the bounds fill one tile. */
static void replace_view(nt_json root, const nt_pyramid *pyramid, const double center[3])
{
    const double fitted = floor(log2(360 / (pyramid->bounds[2] - pyramid->bounds[0])));
    cJSON_DeleteItemFromObject(root.item, "center");
    cJSON_DeleteItemFromObject(root.item, "zoom");
    nt_put_numbers(root, "center", center, 2);
    nt_put_number(root, "zoom", fmax(center[2], fmin(fitted, pyramid->max_zoom)));
}

void nt_put_export_style(nt_json root, const nt_spec *spec, const nt_pyramid *pyramid,
                         const double center[3])
{
    if (spec->layer == NT_LAYER_VECTOR) {
        put_vector_style(root, spec, pyramid->url);
    } else {
        const nt_document_request request = {
            .spec = *spec, .max_zoom = pyramid->max_zoom, .export = pyramid};
        nt_put_raster_style(root, &request);
    }
    replace_view(root, pyramid, center);
}
