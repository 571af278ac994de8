/* The page and its files. */
#include "handlers.h"
#include "http/content.h"
#include "http/headers.h"
#include "http/syntax.h"
#include "web/web.h"

bool nt_is_asset_path(nt_text path)
{
    return nt_web_find(path.data) != NULL;
}

bool nt_answer_asset(nt_client *client)
{
    const nt_web_asset *asset = nt_web_find(client->target.path.data);
    char list[NT_HEADER_LIST_SIZE];
    bool compressed = nt_accepts_gzip(nt_client_header_list(client, "Accept-Encoding", list));
    const nt_web_body *body = compressed ? &asset->gzip : &asset->plain;
    nt_reply reply = {
        .media_type = asset->content_type,
        .cache_control = NT_WEB_CACHE_CONTROL,
        .etag = body->etag,
        .headers = {{"Content-Security-Policy", NT_WEB_SECURITY_POLICY},
                    {"Content-Encoding", compressed ? "gzip" : NULL},
                    {"Vary", "Accept-Encoding"}},
        .body = body->bytes,
    };
    return nt_send_content(client, &reply);
}
