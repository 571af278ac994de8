/* Tiles, by query or by path. */
#include "handlers.h"
#include "http/headers.h"
#include "http/problem.h"
#include "result.h"

#include <string.h>

typedef bool path_parser(nt_spec *spec, const nt_tile_path *path, const nt_argument *arguments,
                         size_t count, const nt_limits *limits, nt_error *error);

/* `parse_path` and `path` are NULL when the query gives the position. */
static bool answer_with_tile(nt_client *client, path_parser *parse_path, const nt_tile_path *path)
{
    const nt_target *target = &client->target;
    nt_limits limits = nt_client_limits(client);
    nt_spec spec;
    nt_error error;
    if (path ? !parse_path(&spec, path, target->arguments, target->count, &limits, &error)
             : !nt_spec_parse(&spec, target->arguments, target->count, &limits, &error)) {
        return nt_send_error(client, &error);
    }
    client->request.arguments_valid = true;
    const nt_format *format = nt_format_of(spec.format);
    if (format->is_compressible) {
        client->request.coding = nt_preferred_coding(client);
        spec.gzip = client->request.coding == NT_CODING_GZIP;
    }
    nt_outcome outcome =
        nt_service_render(client->server->service, &spec, &limits, nt_client_ticket(client));
    return nt_await_result(client, outcome, format->media_type, &spec);
}

bool nt_answer_tile(nt_client *client)
{
    return answer_with_tile(client, NULL, NULL);
}

/* The position follows the path's first segment, and its slash. */
static nt_text position_in(nt_text path)
{
    size_t prefix = strcspn(path.data + 1, "/") + 2;
    return prefix <= path.size ? (nt_text){path.data + prefix, path.size - prefix} : nt_text_of("");
}

bool nt_is_tile_path(nt_text path)
{
    nt_tile_path position;
    return nt_tile_path_split(position_in(path), &position);
}

bool nt_answer_tile_path(nt_client *client)
{
    nt_tile_path position;
    return nt_tile_path_split(position_in(client->target.path), &position) &&
           answer_with_tile(client, nt_spec_parse_path, &position);
}

bool nt_is_mesh_path(nt_text path)
{
    nt_tile_path position;
    return nt_mesh_path_split(position_in(path), &position);
}

bool nt_answer_mesh_path(nt_client *client)
{
    nt_tile_path position;
    return nt_mesh_path_split(position_in(client->target.path), &position) &&
           answer_with_tile(client, nt_spec_parse_mesh_path, &position);
}
