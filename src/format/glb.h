/* glTF 2.0, as one binary file. Lengths are metres: x east, y up and z south. */
#ifndef NOISETILE_FORMAT_GLB_H
#define NOISETILE_FORMAT_GLB_H

#include "base/buffer.h"

typedef struct {
    float position[3], normal[3];
    float paint[3]; /* u and v, if its model has a texture; else linear red, green and blue */
} nt_vertex;

typedef struct {
    float translation[3], rotation[4], scale[3];
} nt_instance;

/* A node of the scene. One with no triangles has only its name. */
typedef struct {
    const char *name;
    nt_buffer vertices;  /* nt_vertex */
    nt_buffer corners;   /* uint32_t: three vertices a triangle, anticlockwise */
    nt_buffer instances; /* nt_instance; with none, it is drawn once, as it is */
    nt_bytes texture;    /* a PNG, or empty */
    bool is_faceted;     /* so it has no normals */
    double gloss, transparency;
} nt_model;

bool nt_encode_glb(const nt_model *models, size_t count, nt_bytes *file, nt_error *error);

#endif
