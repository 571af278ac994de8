#include "problem.h"
#include "reply.h"

#include <cJSON.h>
#include <stdio.h>
#include <stdlib.h>

/* From malloc; NULL without memory. */
static char *write_problem(unsigned status, const char *detail, const char *parameter)
{
    cJSON *problem = cJSON_CreateObject();
    bool complete = cJSON_AddNumberToObject(problem, "status", status) &&
                    cJSON_AddStringToObject(problem, "title", MHD_get_reason_phrase_for(status)) &&
                    cJSON_AddStringToObject(problem, "detail", detail) &&
                    (!*parameter || cJSON_AddStringToObject(problem, "parameter", parameter));
    char *text = complete ? cJSON_PrintUnformatted(problem) : NULL;
    cJSON_Delete(problem);
    return text;
}

static bool make_problem(const nt_client *client, nt_reply *reply, unsigned status,
                         const char *detail, const char *parameter)
{
    char *text = write_problem(status, detail, parameter);
    if (!text) {
        return false;
    }
    *reply = (nt_reply){
        .status = status,
        .media_type = "application/problem+json",
        .cache_control = "no-store",
        .headers = {{"Retry-After", status == MHD_HTTP_SERVICE_UNAVAILABLE ? "1" : NULL},
                    {"Allow",
                     status == MHD_HTTP_METHOD_NOT_ALLOWED ? nt_client_methods(client) : NULL}},
        .body = nt_text_of(text),
        .release = free,
        .owner = text,
    };
    return true;
}

bool nt_send_problem(nt_client *client, unsigned status, const char *detail, const char *parameter)
{
    nt_reply reply;
    return make_problem(client, &reply, status, detail, parameter) && nt_send(client, &reply);
}

bool nt_send_error(nt_client *client, const nt_error *error)
{
    static const unsigned statuses[] = {
        [NT_FAULT_INPUT] = MHD_HTTP_BAD_REQUEST,
        [NT_FAULT_MEMORY] = MHD_HTTP_SERVICE_UNAVAILABLE,
        [NT_FAULT_SYSTEM] = MHD_HTTP_INTERNAL_SERVER_ERROR,
        [NT_FAULT_CANCELLED] = MHD_HTTP_SERVICE_UNAVAILABLE,
    };
    return nt_send_problem(client, statuses[error->fault], error->detail, error->parameter);
}

bool nt_send_bad_range(nt_client *client, size_t size)
{
    char detail[96], range[32];
    snprintf(detail, sizeof detail, "the Range header selects none of the %zu bytes", size);
    snprintf(range, sizeof range, "bytes */%zu", size);
    nt_reply reply;
    if (!make_problem(client, &reply, MHD_HTTP_RANGE_NOT_SATISFIABLE, detail, "")) {
        return false;
    }
    reply.headers[NT_REPLY_HEADERS - 1] = (nt_header){"Content-Range", range};
    return nt_send(client, &reply);
}

void nt_interrupt_with_problem(nt_client *client, unsigned status, const char *detail)
{
    nt_reply reply;
    if (make_problem(client, &reply, status, detail, "")) {
        nt_send_directly(client, &reply);
    }
    nt_client_linger(client);
}
