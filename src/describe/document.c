/* From a request for a document to the steps that write it. */
#include "parts.h"
#include "request/spec_steps.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The user's own escapes stay, and only what would break a URL or its template gets one. */
#define KEPT_IN_URLS "!$%&'()*+,-./:;=?@[]_~"

/* A world's URLs get its current revision in place of the one that was given. */
static bool is_carried(const nt_document_request *request, nt_text name)
{
    const nt_parameter_table *table = nt_parameters();
    return nt_passes_through(name, &request->limits) &&
           nt_option_find(table->options, table->spec_count, name, NULL, NULL) == NULL &&
           !(request->spec.world != NULL && nt_text_is(nt_text_trim(name), NT_REVISION_NAME));
}

static bool carry(nt_document_request *request, const nt_argument *arguments, size_t count,
                  nt_error *error)
{
    nt_writer writer = nt_writer_on(request->carried, sizeof request->carried);
    for (size_t i = 0; i < count; i++) {
        const nt_argument *argument = &arguments[i];
        if (!is_carried(request, argument->name)) {
            continue;
        }
        nt_write(&writer, writer.length > 0 ? "&" : "");
        nt_write_escaped(&writer, argument->spelling, KEPT_IN_URLS);
        if (writer.length >= writer.capacity) {
            return nt_refuse(error, NT_QUOTE(argument->name),
                             "the arguments that pass through must fit %d bytes, once escaped",
                             NT_CARRIED_SIZE - 1);
        }
    }
    return true;
}

bool nt_document_parse(nt_document_request *request, const nt_document *document,
                       const nt_argument *arguments, size_t count, const nt_limits *limits,
                       const char *base_url, nt_error *error)
{
    return nt_document_parse_posted(request, document, arguments, count, (nt_text){0}, limits,
                                    base_url, error);
}

bool nt_document_parse_posted(nt_document_request *request, const nt_document *document,
                              const nt_argument *arguments, size_t count, nt_text body,
                              const nt_limits *limits, const char *base_url, nt_error *error)
{
    *request = (nt_document_request){.document = document, .limits = *limits, .body = body};
    nt_writer writer = nt_writer_on(request->base_url, sizeof request->base_url);
    nt_write(&writer, base_url);
    if (writer.length >= writer.capacity) {
        return nt_refuse(error, NULL, "the server's URL must fit %d bytes", NT_BASE_URL_SIZE - 1);
    }
    const bool ok = document->prepare == NULL ||
                    (nt_spec_begin(&request->spec, arguments, count, limits, error) &&
                     document->prepare(request, arguments, count, error) &&
                     carry(request, arguments, count, error));
    if (!ok) {
        nt_document_release(request);
    }
    return ok;
}

void nt_document_release(nt_document_request *request)
{
    free((void *)request->places.at);
    request->places = (nt_places){0};
}

nt_document_request *nt_document_copy(const nt_document_request *request)
{
    const size_t size = request->places.count * NT_PLACE_AND_DISTANCE_SIZE;
    nt_document_request *copy = malloc(sizeof *copy + size);
    if (copy != NULL) {
        *copy = *request;
        copy->limits.varied = NULL; /* that is another thread's */
        copy->places.at = size > 0 ? memcpy(copy + 1, request->places.at, size) : NULL;
    }
    return copy;
}

bool nt_describe(const nt_document_request *request, nt_renderer *renderer, nt_bytes *text,
                 nt_error *error)
{
    return request->document->write(&(nt_description){request, renderer}, text, error);
}

const char *nt_join_url(const nt_document_request *request, const char *start, const char *path,
                        const char *query, char url[NT_URL_SIZE])
{
    const char *carried = request->carried;
    snprintf(url, NT_URL_SIZE, "%s%s%s%s%s%s", start, path, *query || *carried ? "?" : "", query,
             *query && *carried ? "&" : "", carried);
    return url;
}

const char *nt_pyramid_url(const nt_document_request *request, const nt_spec *spec,
                           const char *path, char url[NT_URL_SIZE])
{
    char query[NT_QUERY_SIZE];
    nt_spec_pyramid_query(spec, query);
    return nt_join_url(request, request->base_url, path, query, url);
}
