/* The table of documents. DOCUMENT(path, name, ...) stands for nt_NAME_document, in a file of its
 * own. The rest is for OpenAPI: an id, a reply's name, the parameters taken, and a summary. */
#ifndef NOISETILE_DESCRIBE_DOCUMENTS_H
#define NOISETILE_DESCRIBE_DOCUMENTS_H

#define NT_DOCUMENTS(DOCUMENT)                                                                   \
    DOCUMENT("/meta", meta, "getMeta", "Meta", TILE,                                             \
             "A tile's parameters, bounds, encoding, heights and warnings")                      \
    DOCUMENT("/point", point, "getPoint", "Point", POINT,                                        \
             "Height, elevation and slope at one point")                                         \
    DOCUMENT("/points", points, "getPoints", "Points", POINTS,                                   \
             "Elevation and slope at many places, or along a line")                              \
    DOCUMENT("/scatter", scatter, "getScatter", "Scatter", TILE,                                 \
             "The trees and boulders in a tile or window")                                       \
    DOCUMENT("/gazetteer", gazetteer, "getGazetteer", "Gazetteer", SEARCH,                       \
             "A world's named places")                                                           \
    DOCUMENT("/shader", shader, "getShader", "Shader", NOISE,                                    \
             "Plain noise as the source of a shader")                                            \
    DOCUMENT("/tile.json", tilejson, "getTileJson", "TileJson", MAP, "TileJSON for these tiles") \
    DOCUMENT("/style.json", style, "getStyle", "Style", MAP,                                     \
             "A MapLibre style with colour relief, hillshade and 3D terrain")                    \
    DOCUMENT("/atlas.json", atlas, "getAtlas", "Atlas", MAP,                                     \
             "A topographic map, as a MapLibre style")                                           \
    DOCUMENT("/gdal.xml", gdal, "getGdal", "Gdal", MAP,                                          \
             "These tiles as a raster for GDAL and QGIS")                                        \
    DOCUMENT("/cesium/layer.json", cesium, "getCesiumLayer", "CesiumLayer", MAP,                 \
             "The planet, as terrain for Cesium")                                                \
    DOCUMENT("/worlds", worlds, "getWorlds", "Worlds", NOTHING, "The worlds on offer")           \
    DOCUMENT("/world.schema.json", world_schema, "getWorldSchema", "WorldSchema", NOTHING,       \
             "The JSON Schema of world files")

#endif
