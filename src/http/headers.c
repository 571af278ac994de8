#include "headers.h"
#include "syntax.h"

#include <string.h>
#include <strings.h>

bool nt_client_method_is(const nt_client *client, const char *method)
{
    return client->request.method && strcmp(client->request.method, method) == 0;
}

const char *nt_client_header(const nt_client *client, const char *name)
{
    return MHD_lookup_connection_value(client->connection, MHD_HEADER_KIND, name);
}

typedef struct {
    const char *header;
    nt_writer writer;
} line_search;

static enum MHD_Result join_line(void *context, enum MHD_ValueKind kind, const char *name,
                                 const char *value)
{
    (void)kind;
    line_search *search = context;
    if (strcasecmp(name, search->header) == 0) {
        nt_write(&search->writer, value);
        nt_write(&search->writer, ",");
    }
    return MHD_YES;
}

const char *nt_client_header_list(const nt_client *client, const char *name,
                                  char list[NT_HEADER_LIST_SIZE])
{
    line_search search = {name, nt_writer_on(list, NT_HEADER_LIST_SIZE)};
    MHD_get_connection_values(client->connection, MHD_HEADER_KIND, join_line, &search);
    return list;
}

typedef struct {
    const char *header;
    nt_text last;
} item_search;

static enum MHD_Result note_items(void *context, enum MHD_ValueKind kind, const char *name,
                                  const char *list)
{
    (void)kind;
    item_search *search = context;
    if (strcasecmp(name, search->header) == 0) {
        for (nt_text item; nt_list_next(&list, ",", &item);) {
            search->last = item;
        }
    }
    return MHD_YES;
}

/* Each proxy appends an item or a whole line, so only the last is the trusted one's own. */
nt_coding nt_preferred_coding(const nt_client *client)
{
    char list[NT_HEADER_LIST_SIZE];
    return nt_accepts_gzip(nt_client_header_list(client, "Accept-Encoding", list))
               ? NT_CODING_GZIP
               : NT_CODING_IDENTITY;
}

nt_text nt_forwarded(const nt_client *client, const char *header)
{
    item_search search = {header, nt_text_of("")};
    if (client->server->settings->trust_forwarded) {
        MHD_get_connection_values(client->connection, MHD_HEADER_KIND, note_items, &search);
    }
    return search.last;
}
