/* /metrics and /health. */
#include "handlers.h"
#include "http/content.h"
#include "http/problem.h"
#include "service/lock.h"

bool nt_answer_metrics(nt_client *client)
{
    NT_LOCK_SERVER();
    nt_service_stats stats = nt_service_report(client->server->service);
    nt_bytes text;
    nt_error error;
    return nt_metrics_write(&client->server->stats, &stats, &text, &error)
               ? nt_send_generated(client, "text/plain; version=0.0.4; charset=utf-8", text)
               : nt_send_error(client, &error);
}

bool nt_answer_health(nt_client *client)
{
    nt_reply reply = {.status = MHD_HTTP_OK,
                      .media_type = "application/json",
                      .cache_control = "no-store",
                      .body = nt_text_of("{\"status\":\"ok\"}\n")};
    return nt_send(client, &reply);
}
