#include "headers.h"
#include "syntax.h"

const char *nt_client_header(const nt_client *client, const char *name)
{
    return MHD_lookup_connection_value(client->connection, MHD_HEADER_KIND, name);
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
    if (nt_text_is(nt_text_of(name), search->header)) {
        for (nt_text item; nt_list_next(&list, ",", &item);) {
            search->last = item;
        }
    }
    return MHD_YES;
}

/* Each proxy appends an item or a whole line, so only the last is the trusted one's own. */
nt_text nt_forwarded(const nt_client *client, const char *header)
{
    item_search search = {header, nt_text_of("")};
    if (client->server->settings->trust_forwarded) {
        MHD_get_connection_values(client->connection, MHD_HEADER_KIND, note_items, &search);
    }
    return search.last;
}
