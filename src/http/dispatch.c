#include "dispatch.h"
#include "handlers/handlers.h"
#include "headers.h"
#include "problem.h"
#include "reply.h"
#include "routes.h"

#define WRONG_METHOD "the method must be one of " NT_ALLOWED_METHODS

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

static bool has_allowed_method(const nt_client *client)
{
    return nt_client_method_is(client, "GET") || nt_client_method_is(client, "HEAD") ||
           nt_client_method_is(client, "OPTIONS");
}

void nt_refuse_body(nt_client *client)
{
    nt_find_route(client->target.path, &client->request.route);
    if (has_allowed_method(client)) {
        nt_interrupt_with_problem(client, MHD_HTTP_CONTENT_TOO_LARGE,
                                  "a request needs no body; parameters go in the URL");
    } else {
        nt_interrupt_with_problem(client, MHD_HTTP_METHOD_NOT_ALLOWED, WRONG_METHOD);
    }
}

bool nt_dispatch(nt_client *client)
{
    const nt_route *route = nt_find_route(client->target.path, &client->request.route);
    if (!has_allowed_method(client)) {
        return nt_send_problem(client, MHD_HTTP_METHOD_NOT_ALLOWED, WRONG_METHOD, "");
    }
    if (client->over_limit && !(route && route->monitoring)) {
        return nt_send_problem(client, MHD_HTTP_SERVICE_UNAVAILABLE,
                               "the server is at its limit of connections; try again shortly", "");
    }
    if (nt_client_method_is(client, "OPTIONS")) {
        return answer_options(client);
    }
    if (!route) {
        return nt_send_not_found(client);
    }
    return route->document ? nt_answer_document(client, route->document) : route->answer(client);
}
