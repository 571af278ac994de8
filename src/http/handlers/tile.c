/* Tiles, by query or by path. */
#include "handlers.h"
#include "http/headers.h"
#include "http/problem.h"
#include "result.h"

#include <string.h>

/* `path` is NULL when the query gives the position. */
static bool answer_with_tile(nt_client *client, const nt_tile_path *path)
{
    const nt_target *target = &client->target;
    nt_limits limits = nt_server_limits(client->server);
    nt_spec spec;
    nt_error error;
    if (path ? !nt_spec_parse_path(&spec, path, target->arguments, target->count, &limits, &error)
             : !nt_spec_parse(&spec, target->arguments, target->count, &limits, &error)) {
        return nt_send_error(client, &error);
    }
    client->request.arguments_valid = true;
    if (nt_format_of(spec.format)->is_vector) {
        client->request.coding = nt_preferred_coding(client);
        spec.gzip = client->request.coding == NT_CODING_GZIP;
    }
    nt_outcome outcome =
        nt_service_render(client->server->service, &spec, &limits, &client->ticket);
    return nt_await_result(client, outcome, nt_format_of(spec.format)->media_type, &spec);
}

bool nt_answer_tile(nt_client *client)
{
    return answer_with_tile(client, NULL);
}

/* The position follows the path's first segment. */
static bool split_path(nt_text path, nt_tile_path *position)
{
    size_t prefix = strcspn(path.data + 1, "/") + 2;
    return prefix <= path.size &&
           nt_tile_path_split((nt_text){path.data + prefix, path.size - prefix}, position);
}

bool nt_is_tile_path(nt_text path)
{
    nt_tile_path position;
    return split_path(path, &position);
}

bool nt_answer_tile_path(nt_client *client)
{
    nt_tile_path position;
    return split_path(client->target.path, &position) && answer_with_tile(client, &position);
}
