/* File formats: from pixels to bytes. */
#ifndef NOISETILE_FORMAT_FORMAT_H
#define NOISETILE_FORMAT_FORMAT_H

#include "base/error.h"
#include "geo/georeference.h"
#include "rectangle.h"
#include "simd/isa.h"

/* The table of formats. FORMAT(ID, name) stands for nt_NAME_format, in a file of its own. */
#define NT_NAMED_FORMATS(FORMAT) \
    FORMAT(PNG, png)             \
    FORMAT(RAW, raw)             \
    FORMAT(TIFF, tiff)           \
    FORMAT(MVT, mvt)             \
    FORMAT(GLB, glb)

/* The last has a route of its own, so `format=` does not offer it. */
#define NT_FORMATS(FORMAT) NT_NAMED_FORMATS(FORMAT) FORMAT(TERRAIN, terrain)

/* What a layer yields, and a format takes. */
typedef enum { NT_PIXELS, NT_FEATURES, NT_MESH, NT_LEVEL } nt_content;

#define NT_FORMAT_ID(ID, name) NT_FORMAT_##ID,
typedef enum { NT_FORMATS(NT_FORMAT_ID) NT_FORMAT_COUNT } nt_format_id;

/* One thread's working memory. Each format makes its part when it is first used. */
typedef struct {
    nt_isa isa;
    void *memory[NT_FORMAT_COUNT];
} nt_encoder;

void nt_encoder_release(nt_encoder *encoder);

/* What a file's tail must know of the rows before it. Zeroed, it stands for no rows. */
typedef struct {
    uint32_t sum;
    size_t size;
} nt_checksum;

enum { NT_TAIL_SIZE = 12 };

/* What a file may say of its pixels. */
typedef struct {
    nt_georeference place;
    nt_edge edge;
    bool is_metres; /* its samples, that is */
} nt_image_meaning;

/* `pixels` is a buffer from malloc, which may be longer than the image. A format may take it, and
 * then leaves it empty. The caller frees every output. */
typedef struct {
    const char *name, *media_type;
    const char *description; /* of its samples, for people */
    nt_content takes;
    bool suits_maps;      /* map clients take tiles of it */
    bool is_compressible; /* so it is sent with gzip */
    size_t size_bound;    /* in bytes; or 0, if the pixels decide */

    /* Down to `is_whole`, these are for a format that takes pixels. */
    bool big_endian;
    bool holds_floats;
    bool (*encode)(nt_encoder *encoder, const nt_image_shape *shape,
                   const nt_image_meaning *meaning, nt_bytes *pixels, nt_bytes *file,
                   nt_error *error);

    /* An image too large to hold is its head, each band of rows, and its tail. Bands may be
     * encoded in any order, on any thread; their checksums are appended from the top down. A
     * format that is its bands alone has none of the other three. Nor has TIFF, whose bands are
     * square tiles, for tiff/writer.h. */
    bool (*encode_head)(const nt_image_shape *shape, nt_bytes *head, nt_error *error);
    bool (*encode_band)(nt_encoder *encoder, const nt_image_shape *shape, nt_bytes *pixels,
                        nt_bytes *band, nt_checksum *checksum, nt_error *error);
    void (*append_checksum)(nt_checksum *total, const nt_checksum *band);
    bool (*encode_tail)(const nt_checksum *total, nt_bytes *tail, nt_error *error);

    /* Whether a file of `size` bytes was written to its end. `tail` has its last NT_TAIL_SIZE. */
    bool (*is_whole)(const nt_image_shape *shape, size_t size, nt_bytes tail);

    void (*free_memory)(void *memory); /* NULL if it keeps none */
} nt_format;

#define NT_DECLARE_FORMAT(ID, name) extern const nt_format nt_##name##_format;
NT_FORMATS(NT_DECLARE_FORMAT)

const nt_format *nt_format_of(nt_format_id id);

/* Makes `pixels` large enough for an image. What it held is lost. */
bool nt_reserve_pixels(nt_bytes *pixels, const nt_image_shape *shape, nt_error *error);

#endif
