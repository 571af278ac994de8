#include "dispatch.h"
#include "handlers/handlers.h"
#include "problem.h"
#include "reply.h"
#include "routes.h"

#include <string.h>

/* A wildcard in Allow-Headers leaves out Authorization, which a proxy in front may want. */
static bool answer_options(nt_client *client)
{
    nt_reply reply = {
        .status = MHD_HTTP_NO_CONTENT,
        .headers = {{"Allow", NT_ALLOWED_METHODS},
                    {"Access-Control-Allow-Methods", NT_ALLOWED_METHODS},
                    {"Access-Control-Allow-Headers", "*, Authorization"},
                    {"Access-Control-Max-Age", "86400"}},
        .body = nt_text_of(""),
    };
    return nt_send(client, &reply);
}

bool nt_dispatch(nt_client *client, bool body_unread)
{
    const nt_route *route = nt_find_route(client->target.path, &client->request.route);
    const char *method = client->request.method;
    bool reads = strcmp(method, "GET") == 0 || strcmp(method, "HEAD") == 0;
    if (!reads && strcmp(method, "OPTIONS") != 0) {
        return nt_send_problem(client, MHD_HTTP_METHOD_NOT_ALLOWED,
                               "the method must be one of " NT_ALLOWED_METHODS, "");
    }
    if (body_unread) {
        return nt_send_problem(client, MHD_HTTP_CONTENT_TOO_LARGE,
                               "a request needs no body; parameters go in the URL", "");
    }
    if (client->over_limit && !(route && route->monitoring)) {
        return nt_send_problem(client, MHD_HTTP_SERVICE_UNAVAILABLE,
                               "the server is at its limit of connections; try again shortly", "");
    }
    if (!reads) {
        return answer_options(client);
    }
    if (!route) {
        return nt_send_not_found(client);
    }
    return route->document ? nt_answer_document(client, route->document) : route->answer(client);
}
