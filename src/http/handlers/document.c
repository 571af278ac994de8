/* The documents of src/describe. One that samples the field is written on a worker. */
#include "handlers.h"
#include "http/content.h"
#include "http/headers.h"
#include "http/problem.h"
#include "http/public_url.h"
#include "result.h"

static bool end_body(nt_client *client, nt_text *body, nt_error *error)
{
    *body = (nt_text){0};
    if (!nt_client_method_is(client, "POST")) {
        return true;
    }
    nt_buffer *buffer = &client->body;
    nt_append(buffer, "", 1);
    if (buffer->failed) {
        return nt_fail_memory(error);
    }
    *body = (nt_text){(const char *)buffer->data, --buffer->size};
    return true;
}

bool nt_answer_document(nt_client *client, const nt_document *document)
{
    const nt_target *target = &client->target;
    nt_limits limits = nt_client_limits(client);
    char url[NT_BASE_URL_SIZE];
    nt_document_request request;
    nt_text body;
    nt_error error;
    if (!nt_public_url(client, url, &error) || !end_body(client, &body, &error) ||
        !nt_document_parse_posted(&request, document, target->arguments, target->count, body,
                                  &limits, url, &error)) {
        return nt_send_error(client, &error);
    }
    client->request.arguments_valid = document->prepare != NULL;
    if (document->samples) {
        nt_outcome outcome =
            nt_service_describe(client->server->service, &request, nt_client_ticket(client));
        nt_document_release(&request);
        return nt_await_result(client, outcome, document->media_type, &request.spec);
    }
    nt_bytes text;
    return nt_describe(&request, NULL, &text, &error)
               ? nt_send_generated(client, document->media_type, text)
               : nt_send_error(client, &error);
}
