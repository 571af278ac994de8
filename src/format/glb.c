#include "glb.h"
#include "base/json.h"
#include "format.h"

#include <math.h>
#include <stdlib.h>

#define INSTANCING "EXT_mesh_gpu_instancing"

/* OpenGL's numbers. */
enum { UNSIGNED_INT = 5125, FLOAT = 5126, CLAMP_TO_EDGE = 33071 };
enum { NO_TARGET, ARRAY_BUFFER = 34962, ELEMENT_ARRAY_BUFFER };

enum { WORD = 4, HEADER_SIZE = 3 * WORD, CHUNK_HEAD_SIZE = 2 * WORD };

typedef struct {
    nt_json root;
    nt_buffer binary;
} document;

/* glTF allows no empty list, so each is made when it is first used. */
static nt_json list_in(nt_json parent, const char *name)
{
    cJSON *list = cJSON_GetObjectItem(parent.item, name);
    return list != NULL ? (nt_json){list, parent.failed} : nt_put_array(parent, name);
}

/* Adds an object to one of the document's lists, and refers to it as `key` of `user`. */
static nt_json add(document *gltf, const char *list_name, nt_json user, const char *key)
{
    const nt_json list = list_in(gltf->root, list_name);
    nt_put_number(user, key, cJSON_GetArraySize(list.item));
    return nt_put_object(list, NULL);
}

static void pad(nt_buffer *buffer, char filler)
{
    while (!buffer->failed && buffer->size % WORD != 0) {
        nt_append(buffer, &filler, 1);
    }
}

/* The caller then appends that many bytes. */
static void add_view(document *gltf, nt_json user, size_t size, int target)
{
    pad(&gltf->binary, 0);
    const nt_json view = add(gltf, "bufferViews", user, "bufferView");
    nt_put_number(view, "buffer", 0);
    nt_put_number(view, "byteOffset", (double)gltf->binary.size);
    nt_put_number(view, "byteLength", (double)size);
    if (target != NO_TARGET) {
        nt_put_number(view, "target", target);
    }
}

/* One member of each of a list's structs. */
typedef struct {
    const nt_buffer *list;
    size_t stride, offset, floats;
    int target;
} column;

#define OF_VERTICES(model, member, floats)                                                \
    ((column){&(model)->vertices, sizeof(nt_vertex), offsetof(nt_vertex, member), floats, \
              ARRAY_BUFFER})
#define OF_INSTANCES(model, member, floats)                                                    \
    ((column){&(model)->instances, sizeof(nt_instance), offsetof(nt_instance, member), floats, \
              NO_TARGET})

static void add_attribute(document *gltf, nt_json attributes, const char *name, column from)
{
    static const char *const types[] = {[2] = "VEC2", "VEC3", "VEC4"};
    const size_t count = from.list->size / from.stride;
    const nt_json accessor = add(gltf, "accessors", attributes, name);
    add_view(gltf, accessor, count * from.floats * sizeof(float), from.target);
    double least[] = {INFINITY, INFINITY, INFINITY, INFINITY};
    double most[] = {-INFINITY, -INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < count; i++) {
        const float *values = (const float *)(from.list->data + i * from.stride + from.offset);
        nt_append(&gltf->binary, values, from.floats * sizeof(float));
        for (size_t axis = 0; axis < from.floats; axis++) {
            least[axis] = fmin(least[axis], values[axis]);
            most[axis] = fmax(most[axis], values[axis]);
        }
    }
    nt_put_number(accessor, "componentType", FLOAT);
    nt_put_string(accessor, "type", types[from.floats]);
    nt_put_number(accessor, "count", (double)count);
    nt_put_numbers(accessor, "min", least, from.floats);
    nt_put_numbers(accessor, "max", most, from.floats);
}

static void add_indices(document *gltf, nt_json primitive, const nt_buffer *corners)
{
    const size_t count = corners->size / sizeof(uint32_t);
    const nt_json accessor = add(gltf, "accessors", primitive, "indices");
    add_view(gltf, accessor, corners->size, ELEMENT_ARRAY_BUFFER);
    nt_append(&gltf->binary, corners->data, corners->size);
    nt_put_number(accessor, "componentType", UNSIGNED_INT);
    nt_put_string(accessor, "type", "SCALAR");
    nt_put_number(accessor, "count", (double)count);
}

static void add_texture(document *gltf, nt_json user, nt_bytes png)
{
    const nt_json texture = add(gltf, "textures", user, "index");
    const nt_json sampler = add(gltf, "samplers", texture, "sampler");
    nt_put_number(sampler, "wrapS", CLAMP_TO_EDGE);
    nt_put_number(sampler, "wrapT", CLAMP_TO_EDGE);
    const nt_json image = add(gltf, "images", texture, "source");
    nt_put_string(image, "mimeType", nt_png_format.media_type);
    add_view(gltf, image, png.size, NO_TARGET);
    nt_append(&gltf->binary, png.data, png.size);
}

static void add_material(document *gltf, nt_json primitive, const nt_model *model)
{
    const nt_json material = add(gltf, "materials", primitive, "material");
    nt_put_string(material, "name", model->name);
    const nt_json finish = nt_put_object(material, "pbrMetallicRoughness");
    nt_put_number(finish, "metallicFactor", 0);
    nt_put_number(finish, "roughnessFactor", 1 - model->gloss);
    if (model->transparency > 0) {
        nt_put_string(material, "alphaMode", "BLEND");
        nt_put_numbers(finish, "baseColorFactor", (double[]){1, 1, 1, 1 - model->transparency}, 4);
    }
    if (model->texture.size > 0) {
        add_texture(gltf, nt_put_object(finish, "baseColorTexture"), model->texture);
    }
}

static void add_mesh(document *gltf, nt_json node, const nt_model *model)
{
    const nt_json mesh = add(gltf, "meshes", node, "mesh");
    nt_put_string(mesh, "name", model->name);
    const nt_json primitive = nt_put_object(nt_put_array(mesh, "primitives"), NULL);
    const nt_json attributes = nt_put_object(primitive, "attributes");
    add_attribute(gltf, attributes, "POSITION", OF_VERTICES(model, position, 3));
    if (!model->is_faceted) {
        add_attribute(gltf, attributes, "NORMAL", OF_VERTICES(model, normal, 3));
    }
    if (model->texture.size > 0) {
        add_attribute(gltf, attributes, "TEXCOORD_0", OF_VERTICES(model, paint, 2));
    } else {
        add_attribute(gltf, attributes, "COLOR_0", OF_VERTICES(model, paint, 3));
    }
    add_indices(gltf, primitive, &model->corners);
    add_material(gltf, primitive, model);
}

/* The extension is not required, so that a reader without it still opens the rest. */
static void add_instances(document *gltf, nt_json node, const nt_model *model)
{
    const nt_json used = list_in(gltf->root, "extensionsUsed");
    if (cJSON_GetArraySize(used.item) == 0) {
        nt_put_string(used, NULL, INSTANCING);
    }
    const nt_json extension = nt_put_object(nt_put_object(node, "extensions"), INSTANCING);
    const nt_json attributes = nt_put_object(extension, "attributes");
    add_attribute(gltf, attributes, "TRANSLATION", OF_INSTANCES(model, translation, 3));
    add_attribute(gltf, attributes, "ROTATION", OF_INSTANCES(model, rotation, 4));
    add_attribute(gltf, attributes, "SCALE", OF_INSTANCES(model, scale, 3));
}

static void add_node(document *gltf, nt_json scene, const nt_model *model)
{
    const nt_json node = add(gltf, "nodes", list_in(scene, "nodes"), NULL);
    nt_put_string(node, "name", model->name);
    if (model->corners.size > 0) {
        add_mesh(gltf, node, model);
    }
    if (model->instances.size > 0) {
        add_instances(gltf, node, model);
    }
}

static size_t padded(size_t size)
{
    return (size + WORD - 1) / WORD * WORD;
}

static void append_chunk(nt_buffer *file, const char type[WORD], nt_bytes content, char filler)
{
    nt_append_little_endian(file, padded(content.size), WORD);
    nt_append(file, type, WORD);
    nt_append(file, content.data, content.size);
    pad(file, filler);
}

static bool pack(nt_bytes json, nt_bytes binary, nt_bytes *file, nt_error *error)
{
    const size_t size = HEADER_SIZE + 2 * CHUNK_HEAD_SIZE + padded(json.size) + padded(binary.size);
    nt_buffer whole = {0};
    nt_append(&whole, "glTF", WORD);
    nt_append_little_endian(&whole, 2, WORD); /* the version */
    nt_append_little_endian(&whole, size, WORD);
    append_chunk(&whole, "JSON", json, ' ');
    append_chunk(&whole, "BIN", binary, 0);
    return nt_buffer_finish(&whole, file, error);
}

bool nt_encode_glb(const nt_model *models, size_t count, nt_bytes *file, nt_error *error)
{
    bool failed;
    document gltf = {.root = nt_json_begin(&failed)};
    const nt_json asset = nt_put_object(gltf.root, "asset");
    nt_put_string(asset, "version", "2.0");
    nt_put_string(asset, "generator", "noisetile");
    const nt_json scene = add(&gltf, "scenes", gltf.root, "scene");
    for (const nt_model *model = models; model < models + count; model++) {
        failed |= model->vertices.failed || model->corners.failed || model->instances.failed;
        add_node(&gltf, scene, model);
    }
    nt_put_number(nt_put_object(list_in(gltf.root, "buffers"), NULL), "byteLength",
                  (double)gltf.binary.size);
    failed |= gltf.binary.failed;
    nt_bytes json = {0};
    const bool ok = nt_json_finish(gltf.root, &json, error) &&
                    pack(json, (nt_bytes){gltf.binary.data, gltf.binary.size}, file, error);
    free(json.data);
    free(gltf.binary.data);
    return ok;
}

const nt_format nt_glb_format = {
    .name = "glb",
    .media_type = "model/gltf-binary",
    .description = "glTF 2.0",
    .takes = NT_LEVEL,
};
