/* The documents of src/describe. One that samples the field is written on a worker. */
#include "handlers.h"
#include "http/content.h"
#include "http/problem.h"
#include "http/public_url.h"
#include "result.h"

bool nt_answer_document(nt_client *client, const nt_document *document)
{
    const nt_target *target = &client->target;
    nt_limits limits = nt_server_limits(client->server);
    char url[NT_BASE_URL_SIZE];
    nt_document_request request;
    nt_error error;
    if (!nt_public_url(client, url, &error) ||
        !nt_document_parse(&request, document, target->arguments, target->count, &limits, url,
                           &error)) {
        return nt_send_error(client, &error);
    }
    client->request.arguments_valid = document->prepare != NULL;
    if (document->samples) {
        nt_outcome outcome =
            nt_service_describe(client->server->service, &request, &client->ticket);
        return nt_await_result(client, outcome, document->media_type, &request.spec);
    }
    nt_bytes text;
    return nt_describe(&request, NULL, NULL, &text, &error)
               ? nt_send_generated(client, document->media_type, text)
               : nt_send_error(client, &error);
}
