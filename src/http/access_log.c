#include "access_log.h"
#include "base/clock.h"
#include "headers.h"
#include "service/lock.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

/* Percent-escapes whatever could pass for a separator, in the line or in the URL. */
static void write_escaped(nt_writer *writer, nt_text text)
{
    nt_write_escaped(writer, text, "-._~/,:@");
}

/* A key turns up in a path or a name when a URL is put together wrongly, as in ".png&key=...". */
static void write_up_to_value(nt_writer *writer, nt_text text)
{
    const char *equals = memchr(text.data, '=', text.size);
    write_escaped(writer, (nt_text){text.data, equals ? (size_t)(equals - text.data) : text.size});
    nt_write(writer, equals ? "%3D*" : "");
}

/* Pass-through values are often keys. So may any value be that was not read as a parameter. */
static bool may_log_value(const nt_client *client, nt_text name)
{
    name = nt_text_trim(name);
    return client->request.arguments_valid && name.size > 0 && name.data[0] != '_' &&
           !nt_list_holds(client->server->settings->pass_through, name);
}

static void write_argument(nt_writer *writer, const nt_client *client, const nt_argument *argument)
{
    if (may_log_value(client, argument->name)) {
        write_escaped(writer, argument->name);
        nt_write(writer, "=");
        write_escaped(writer, argument->value);
    } else if (argument->value.size == 0) { /* a bare word may itself be a key */
        nt_write(writer, "*");
    } else {
        write_up_to_value(writer, argument->name);
        nt_write(writer, "=*");
    }
}

static void write_target(nt_writer *writer, const nt_client *client)
{
    const nt_target *target = &client->target;
    write_up_to_value(writer, target->path.size > 0 ? target->path : nt_text_of("-"));
    for (size_t i = 0; i < target->count; i++) {
        nt_write(writer, i == 0 ? "?" : "&");
        write_argument(writer, client, &target->arguments[i]);
    }
}

static void write_peer(nt_writer *writer, const nt_client *client)
{
    char host[NT_ADDRESS_SIZE];
    nt_text peer = nt_forwarded(client, "X-Forwarded-For");
    if (peer.size == 0) {
        const union MHD_ConnectionInfo *info =
            MHD_get_connection_info(client->connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS);
        peer = nt_text_of(nt_address_text(info->client_addr, host));
    }
    write_escaped(writer, peer);
}

static void log_request(const nt_client *client, unsigned status, size_t bytes)
{
    const struct nt_request *request = &client->request;
    char when[32], peer[64], method[32], target[2048];
    time_t now = time(NULL);
    strftime(when, sizeof when, "%FT%TZ", gmtime_r(&now, &(struct tm){0}));

    nt_writer writer = nt_writer_on(peer, sizeof peer);
    write_peer(&writer, client);
    writer = nt_writer_on(method, sizeof method);
    write_escaped(&writer, nt_text_of(request->method ? request->method : "-"));
    writer = nt_writer_on(target, sizeof target);
    write_target(&writer, client);

    nt_log("%s %s %s %s %u %zu %.2f %s", when, peer, method, target, status, bytes,
           1e3 * (nt_now() - request->start_time), request->cache ? request->cache : "-");
}

void nt_record_request(const nt_client *client, unsigned status, size_t bytes)
{
    if (client->server->settings->access_log) {
        log_request(client, status, bytes);
    }
    NT_LOCK_SERVER();
    nt_count_request(&client->server->stats, client->request.route, status, bytes);
}
