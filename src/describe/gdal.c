/* /gdal.xml: a pyramid of tiles, as a TMS for GDAL's WMS driver. */
#include "base/number.h"
#include "geo/mercator.h"
#include "parts.h"

#include <stdio.h>
#include <string.h>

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

/* Floats come as TIFF, with no need to say so. */
static bool prepare_gdal(nt_document_request *request, const nt_argument *arguments, size_t count,
                         nt_error *error)
{
    nt_spec *spec = &request->spec;
    if (!nt_read_map(request, arguments, count, error)) {
        return false;
    }
    const int depth = spec->depth != 0 ? spec->depth : nt_spec_layer(spec)->depths[0];
    if (depth == 32 && !nt_spec_was_given(spec, "format")) {
        spec->format = NT_FORMAT_TIFF;
    }
    return ((spec->format != NT_FORMAT_RAW && spec->format != NT_FORMAT_GLB) ||
            nt_refuse(error, "format", "format must be png or tiff for GDAL")) &&
           nt_resolve_map(request, error) && nt_centre_map(request, error);
}

/* Only a PNG has a path of its own. */
static const char *tile_url(const nt_document_request *request, char url[NT_URL_SIZE])
{
    static const char position[] = "z=${z}&x=${x}&y=${y}&";
    if (request->spec.format == NT_FORMAT_PNG) {
        return nt_pyramid_url(request, &request->spec, "/tiles/${z}/${x}/${y}.png", url);
    }
    char query[sizeof position + NT_QUERY_SIZE];
    nt_spec_pyramid_query(&request->spec, stpcpy(query, position));
    return nt_join_url(request, request->base_url, "/tile", query, url);
}

static bool write_gdal(const nt_description *job, nt_bytes *text, nt_error *error)
{
    const nt_document_request *request = job->request;
    char url[NT_URL_SIZE];
    char escaped[sizeof "&amp;" * NT_URL_SIZE];
    nt_writer writer = nt_writer_on(escaped, sizeof escaped);
    write_xml_text(&writer, tile_url(request, url));

    /* GDAL keeps the whole raster's width in an int. */
    nt_image_shape shape = nt_spec_shape(&request->spec);
    int level = request->max_zoom;
    while (request->spec.window.size << level > INT32_MAX) {
        level--;
    }
    const char *half = NT_NUMBER(NT_MERCATOR_HALF_WIDTH);
    char *xml;
    int length =
        asprintf(&xml,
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
                 escaped, half, half, half, half, level, shape.width, shape.height, shape.channels,
                 shape.depth == 32   ? "Float32"
                 : shape.depth == 16 ? "UInt16"
                                     : "Byte");
    if (length < 0) {
        return nt_fail_memory(error);
    }
    *text = (nt_bytes){(uint8_t *)xml, (size_t)length};
    return true;
}

const nt_document nt_gdal_document = {
    .media_type = "application/xml",
    .prepare = prepare_gdal,
    .write = write_gdal,
};
