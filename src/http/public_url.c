#include "public_url.h"
#include "headers.h"
#include "syntax.h"

#include <stdio.h>
#include <string.h>

static bool refuse_header(nt_error *error, const char *header, const char *allowed, nt_text value)
{
    return nt_refuse(error, NULL, "the %s header must be %s, not \"%s\"", header, allowed,
                     NT_QUOTE(value));
}

static bool read_host(const nt_client *client, nt_text *host, nt_error *error)
{
    const char *header = "X-Forwarded-Host";
    *host = nt_forwarded(client, header);
    if (host->size == 0) {
        header = "Host";
        const char *given = nt_client_header(client, header); /* optional in HTTP/1.0 */
        *host = nt_text_trim(nt_text_of(given ? given : client->server->url + strlen("http://")));
    }
    return nt_is_host(*host) || refuse_header(error, header, "a host and perhaps a port", *host);
}

static bool url_from_headers(const nt_client *client, char url[NT_BASE_URL_SIZE], nt_error *error)
{
    enum { LONGEST_PREFIX = 200 }; /* so that the longest host fits beside it */
    nt_text host;
    nt_text scheme = nt_forwarded(client, "X-Forwarded-Proto");
    nt_text prefix = nt_forwarded(client, "X-Forwarded-Prefix");
    if (!read_host(client, &host, error)) {
        return false;
    }
    if (scheme.size > 0 && !nt_text_is(scheme, "http") && !nt_text_is(scheme, "https")) {
        return refuse_header(error, "X-Forwarded-Proto", "http or https", scheme);
    }
    if (prefix.size > LONGEST_PREFIX || !nt_is_path_prefix(prefix)) {
        return refuse_header(error, "X-Forwarded-Prefix", "a short path such as /terrain", prefix);
    }
    snprintf(url, NT_BASE_URL_SIZE, "%s://%.*s%.*s", nt_text_is(scheme, "https") ? "https" : "http",
             (int)host.size, host.data, (int)prefix.size, prefix.data);
    return true;
}

bool nt_public_url(const nt_client *client, char url[NT_BASE_URL_SIZE], nt_error *error)
{
    snprintf(url, NT_BASE_URL_SIZE, "%s", client->server->settings->public_url);
    if (!*url && !url_from_headers(client, url, error)) {
        return false;
    }
    for (size_t size = strlen(url); url[size - 1] == '/'; size--) {
        url[size - 1] = '\0';
    }
    return true;
}
