#include "server.h"
#include "describe/describe.h"
#include "folder.h"
#include "library/call.h"
#include "library/renderers.h"
#include "request/target.h"

#include <stdlib.h>
#include <string.h>

enum { DRAINAGE_BYTES = 128 << 20 };

/* A module has only one. */
static nt_catalog *catalog;
static nt_renderers *renderers;

noisetile_status noisetile_server_open(const noisetile_picture *files, size_t count,
                                       const char *world, noisetile_error *error)
{
    nt_error cause;
    nt_mount_folder(files, count);
    catalog = world != NULL ? nt_catalog_load_for("", nt_text_of(world), &cause)
                            : nt_catalog_load("", &cause);
    nt_mount_folder(NULL, 0);
    renderers = catalog != NULL ? nt_renderers_create(DRAINAGE_BYTES, &cause) : NULL;
    return nt_report(renderers != NULL, &cause, error);
}

typedef struct {
    nt_target target;
    const char *base_url;
    nt_limits limits;
    nt_renderer *renderer;
    nt_bytes body;
    const char *media_type;
} exchange;

static const nt_document *find_document(nt_text path)
{
#define MATCH(PATH, name, ...) nt_text_is(path, PATH) ? &nt_##name##_document:
    return NT_DOCUMENTS(MATCH) NULL;
}

static bool describe(exchange *job, const nt_document *document, nt_error *error)
{
    nt_document_request request;
    const bool ok = nt_document_parse(&request, document, job->target.arguments, job->target.count,
                                      &job->limits, job->base_url, error) &&
                    nt_describe(&request, job->renderer, &job->body, error);
    nt_document_release(&request);
    job->media_type = document->media_type;
    return ok;
}

/* What follows `prefix`; empty if the path does not start with it. */
static nt_text after(nt_text path, const char *prefix)
{
    const size_t size = strlen(prefix);
    return strncmp(path.data, prefix, size) == 0 ? (nt_text){path.data + size, path.size - size}
                                                 : nt_text_of("");
}

static bool read_tile(const nt_target *target, const nt_limits *limits, nt_spec *spec,
                      nt_error *error)
{
    nt_tile_path tile;
    if (nt_text_is(target->path, "/tile")) {
        return nt_spec_parse(spec, target->arguments, target->count, limits, error);
    }
    if (nt_tile_path_split(after(target->path, "/tiles/"), &tile)) {
        return nt_spec_parse_path(spec, &tile, target->arguments, target->count, limits, error);
    }
    if (nt_mesh_path_split(after(target->path, "/cesium/"), &tile)) {
        return nt_spec_parse_mesh_path(spec, &tile, target->arguments, target->count, limits,
                                       error);
    }
#define LIST(PATH, ...) ", " PATH
    return nt_refuse(error, NULL,
                     "nothing is at \"%s\"; there are /tile, " NT_PYRAMID_PATH NT_DOCUMENTS(LIST),
                     NT_QUOTE(target->path));
}

static bool render(exchange *job, nt_error *error)
{
    nt_spec spec = {0};
    if (!read_tile(&job->target, &job->limits, &spec, error) ||
        !nt_spec_admit(&spec, &job->limits, error)) {
        return false;
    }
    job->media_type = nt_spec_format(&spec)->media_type;
    return nt_render_tile(job->renderer, &spec, &job->body, error);
}

static bool answer(const char *target, exchange *job, nt_error *error)
{
    if (!nt_target_parse(&job->target, target)) {
        return nt_refuse(error, NULL, "a URL may have at most %d bytes and %d parameters",
                         NT_MAX_TARGET_SIZE, NT_MAX_ARGUMENTS);
    }
    nt_loan *loan = nt_renderers_lend(renderers, error);
    if (loan == NULL) {
        return false;
    }
    job->renderer = loan->renderer;
    const nt_document *document = find_document(job->target.path);
    const bool ok = document != NULL ? describe(job, document, error) : render(job, error);
    nt_renderers_take_back(renderers, loan);
    return ok;
}

noisetile_status noisetile_server_answer(const char *target, const char *base_url,
                                         noisetile_reply *reply, noisetile_error *error)
{
    nt_error cause;
    exchange job = {
        .base_url = base_url,
        .limits = {NT_USUAL_MAX_SIZE, NT_USUAL_MAX_WORK, "", .catalog = catalog},
    };
    const bool ok = answer(target, &job, &cause);
    *reply = (noisetile_reply){job.body.data, job.body.size, job.media_type};
    return nt_report(ok, &cause, error);
}
