/* /scatter: the trees and boulders in a tile or window, as GeoJSON. */
#include "base/number.h"
#include "parts.h"
#include "render/scatter/list.h"
#include "request/spec_steps.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FEATURE_BYTES = 180 }; /* as a rule */

static bool prepare_scatter(nt_document_request *request, const nt_argument *arguments,
                            size_t count, nt_error *error)
{
    nt_spec *spec = &request->spec;
    double sites;
    if (!nt_spec_read(spec, NULL, arguments, count, &request->limits, error) ||
        !nt_spec_resolve(spec, &request->limits, error) ||
        !nt_admit_things(spec, &request->limits, &sites, &request->work, error)) {
        return false;
    }
    request->sampled = spec->window;
    request->bytes = (size_t)sites * FEATURE_BYTES;
    return true;
}

/* A tree of cJSON items would take ten times the memory of its text. */
static void put_feature(nt_buffer *text, const nt_listed_thing *thing, bool is_first)
{
    char kind[8 * sizeof thing->kind];
    char line[2 * sizeof kind];
    cJSON name = {.type = cJSON_String, .valuestring = (char *)thing->kind};
    cJSON_PrintPreallocated(&name, kind, sizeof kind, false);
    snprintf(line, sizeof line,
             "%s\n{\"type\":\"Feature\",\"geometry\":{\"type\":\"Point\",\"coordinates\":[%s,%s]},"
             "\"properties\":{\"kind\":%s,\"size\":%s,\"elevation\":%s}}",
             is_first ? "" : ",", NT_NUMBER(thing->place[0]), NT_NUMBER(thing->place[1]), kind,
             NT_NUMBER(thing->size), NT_NUMBER(thing->elevation));
    nt_append(text, line, strlen(line));
}

static bool write_scatter(const nt_description *job, nt_bytes *text, nt_error *error)
{
    static const char head[] = "{\"type\":\"FeatureCollection\",\"features\":[";
    static const char tail[] = "\n]}\n";
    nt_bytes list;
    if (!nt_list_things(nt_renderer_sampler(job->renderer), &job->request->spec, &list, error)) {
        return false;
    }
    const nt_listed_thing *things = (const nt_listed_thing *)list.data;
    nt_buffer buffer = {0};
    nt_append(&buffer, head, strlen(head));
    for (size_t i = 0; i < list.size / sizeof *things; i++) {
        put_feature(&buffer, &things[i], i == 0);
    }
    free(list.data);
    nt_append(&buffer, tail, strlen(tail));
    return nt_buffer_finish_text(&buffer, text, error);
}

const nt_document nt_scatter_document = {
    .media_type = "application/geo+json",
    .samples = true,
    .prepare = prepare_scatter,
    .write = write_scatter,
};
