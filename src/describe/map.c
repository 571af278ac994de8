/* A whole pyramid of tiles, for map clients: TileJSON, and GDAL's description of a TMS. */
#include "base/number.h"
#include "geo/mercator.h"
#include "parts.h"
#include "request/spec_steps.h"

#include <stdio.h>

enum { DEEPEST_ZOOM = 22 };

/* The south-eastern tile is the farthest from the origin, and on the sphere the most detailed. */
static bool admits_zoom(const nt_document_request *request, int zoom, nt_error *error)
{
    nt_spec corner = request->spec;
    corner.window.z = zoom;
    corner.window.x = corner.window.y = (INT64_C(1) << zoom) - 1;
    double work;
    return nt_spec_admit(&corner, &request->limits, &work, error);
}

bool nt_prepare_map(nt_document_request *request, const nt_argument *arguments, size_t count,
                    nt_error *error)
{
    nt_spec *spec = &request->spec;
    if (!nt_spec_read(spec, NULL, arguments, count, &request->limits, error)) {
        return false;
    }
    spec->window.z = spec->window.x = spec->window.y = 0;
    if (spec->format != NT_FORMAT_PNG) {
        return nt_refuse(error, "format", "format must be png for a map");
    }
    if (!nt_spec_resolve(spec, &request->limits, error)) {
        return false;
    }
    request->max_zoom = DEEPEST_ZOOM;
    while (request->max_zoom >= 0 && !admits_zoom(request, request->max_zoom, error)) {
        request->max_zoom--;
    }
    return request->max_zoom >= 0;
}

/* ---- TileJSON ---- */

static double clamp(double value, double low, double high)
{
    return fmin(fmax(value, low), high);
}

/* TileJSON wants the centre within the bounds and the zooms. */
static void put_center(nt_json root, const nt_world *world, const nt_pyramid *pyramid)
{
    const double *bounds = pyramid->bounds;
    double center[] = {clamp(world->view.lon, bounds[0], bounds[2]),
                       clamp(world->view.lat, bounds[1], bounds[3]),
                       clamp(round(world->view.zoom), pyramid->min_zoom, pyramid->max_zoom)};
    nt_put_numbers(root, "center", center, 3);
}

bool nt_describe_pyramid(const nt_spec *spec, const nt_pyramid *pyramid, nt_bytes *text,
                         nt_error *error)
{
    const nt_world *world = spec->field.world;
    bool failed;
    nt_json root = nt_json_begin(&failed);
    nt_put_string(root, "tilejson", "3.0.0");
    nt_put_string(root, "name", world != NULL ? world->title : "noisetile");
    if (world != NULL) {
        nt_put_string(root, "description", world->description);
        put_center(root, world, pyramid);
    }
    nt_put_string(root, "scheme", "xyz");
    nt_put_string(nt_put_array(root, "tiles"), NULL, pyramid->url);
    nt_put_number(root, "minzoom", pyramid->min_zoom);
    nt_put_number(root, "maxzoom", pyramid->max_zoom);
    nt_put_numbers(root, "bounds", pyramid->bounds, 4);
    nt_put_number(root, "tileSize", (double)spec->window.size);
    nt_put_string(root, "format", "png");
    if (nt_spec_encoding(spec) != NULL) {
        nt_put_string(root, "encoding", nt_spec_encoding(spec));
    }
    nt_put_array(root, "vector_layers");

    char query[NT_QUERY_SIZE];
    nt_spec_pyramid_query(spec, query);
    nt_put_string(root, "query", query);
    nt_put_parameters(nt_put_object(root, "parameters"), spec, NT_POSITION_PARAMETERS);
    return nt_json_finish(root, text, error);
}

bool nt_write_tilejson(const nt_description *job, nt_bytes *text, nt_error *error)
{
    const nt_document_request *request = job->request;
    char url[NT_URL_SIZE];
    nt_pyramid pyramid = {
        .url = nt_pyramid_url(request, &request->spec, NT_PYRAMID_PATH, url),
        .max_zoom = request->max_zoom,
        .bounds = {-180, nt_mercator_latitude(1), 180, nt_mercator_latitude(0)},
    };
    return nt_describe_pyramid(&request->spec, &pyramid, text, error);
}

/* ---- GDAL ---- */

static void write_xml_text(nt_writer *writer, const char *text)
{
    for (; *text != '\0'; text++) {
        char plain[] = {*text, '\0'};
        nt_write(writer, *text == '&'   ? "&amp;"
                         : *text == '<' ? "&lt;"
                         : *text == '>' ? "&gt;"
                                        : plain);
    }
}

bool nt_write_gdal(const nt_description *job, nt_bytes *text, nt_error *error)
{
    const nt_document_request *request = job->request;
    char url[NT_URL_SIZE];
    char escaped[sizeof "&amp;" * NT_URL_SIZE];
    nt_writer writer = nt_writer_on(escaped, sizeof escaped);
    write_xml_text(&writer,
                   nt_pyramid_url(request, &request->spec, "/tiles/${z}/${x}/${y}.png", url));

    /* GDAL keeps the whole raster's width in an int. */
    nt_image_shape shape = nt_spec_shape(&request->spec);
    int level = request->max_zoom;
    while (request->spec.window.size << level > INT32_MAX) {
        level--;
    }
    const char *half = NT_NUMBER(NT_MERCATOR_HALF_WIDTH);
    char *xml;
    int length = asprintf(&xml,
                          "<GDAL_WMS>\n"
                          "  <Service name=\"TMS\">\n"
                          "    <ServerUrl>%s</ServerUrl>\n"
                          "  </Service>\n"
                          "  <DataWindow>\n"
                          "    <UpperLeftX>-%s</UpperLeftX>\n"
                          "    <UpperLeftY>%s</UpperLeftY>\n"
                          "    <LowerRightX>%s</LowerRightX>\n"
                          "    <LowerRightY>-%s</LowerRightY>\n"
                          "    <TileLevel>%d</TileLevel>\n"
                          "    <TileCountX>1</TileCountX>\n"
                          "    <TileCountY>1</TileCountY>\n"
                          "    <YOrigin>top</YOrigin>\n"
                          "  </DataWindow>\n"
                          "  <Projection>EPSG:3857</Projection>\n"
                          "  <BlockSizeX>%zu</BlockSizeX>\n"
                          "  <BlockSizeY>%zu</BlockSizeY>\n"
                          "  <BandsCount>%zu</BandsCount>\n"
                          "  <DataType>%s</DataType>\n"
                          "</GDAL_WMS>\n",
                          escaped, half, half, half, half, level, shape.width, shape.height,
                          shape.channels, shape.depth == 16 ? "UInt16" : "Byte");
    if (length < 0) {
        return nt_fail_memory(error);
    }
    *text = (nt_bytes){(uint8_t *)xml, (size_t)length};
    return true;
}
