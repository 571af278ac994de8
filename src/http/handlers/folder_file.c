/* /files/{name}: the files that `noisetile edit` reads and saves. The server's lock keeps one save
 * from coming between another's check and its write. */
#include "base/file.h"
#include "handlers.h"
#include "http/content.h"
#include "http/headers.h"
#include "http/problem.h"
#include "service/lock.h"
#include "world/folder.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* A web site can point a name of its own at 127.0.0.1, and its pages then count as this server's.
 */
static bool is_own_host(const nt_client *client, const char *host)
{
    const char *port = strrchr(host, ':');
    const nt_text name = {host, port && !strchr(port, ']') ? (size_t)(port - host) : strlen(host)};
    return nt_list_holds("localhost 127.0.0.1 [::1]", name) ||
           strcmp(host, client->server->url + strlen("http://")) == 0;
}

/* Browsers set these headers, and no page can. Other programs send neither of the last two. */
static bool is_from_own_page(const nt_client *client)
{
    static const char scheme[] = "http://";
    const char *host = nt_client_header(client, "Host");
    const char *origin = nt_client_header(client, "Origin");
    const char *site = nt_client_header(client, "Sec-Fetch-Site");
    return host && is_own_host(client, host) &&
           (!origin || (strncmp(origin, scheme, strlen(scheme)) == 0 &&
                        strcmp(origin + strlen(scheme), host) == 0)) &&
           (!site || nt_list_holds("same-origin none", nt_text_of(site)));
}

static bool is_editable(const char *name)
{
    const char *ending = strrchr(name, '.');
    return name[0] != '.' && !strchr(name, '/') && strlen(name) <= NAME_MAX && ending &&
           nt_list_holds(".json .geojson", nt_text_of(ending));
}

/* `etag` is NULL if there is no such file yet. */
static bool save(nt_client *client, const char *path, const char *etag)
{
    const char *expected = nt_client_header(client, "If-Match");
    const char *absent = nt_client_header(client, "If-None-Match");
    if (!expected && !(absent && strcmp(absent, "*") == 0)) {
        return nt_send_problem(client, MHD_HTTP_PRECONDITION_REQUIRED,
                               "send If-Match with the file's ETag, or If-None-Match: * for a new "
                               "file",
                               "");
    }
    if (expected ? !etag || strcmp(expected, etag) != 0 : etag != NULL) {
        return nt_send_problem(client, MHD_HTTP_PRECONDITION_FAILED,
                               "the file has changed since it was read", "");
    }
    const nt_text text = {(const char *)client->body.data, client->body.size};
    nt_error error;
    if (!nt_replace_file(path, text, &error)) {
        return nt_send_error(client, &error);
    }
    char new_etag[NT_ETAG_SIZE];
    return nt_send(client, &(nt_reply){.status = etag ? MHD_HTTP_NO_CONTENT : MHD_HTTP_CREATED,
                                       .etag = nt_etag_of(text, new_etag),
                                       .body = nt_text_of("")});
}

static bool answer_at(nt_client *client, const char *path)
{
    NT_LOCK_SERVER();
    const bool saves = nt_client_method_is(client, "PUT");
    struct stat status;
    const bool found = lstat(path, &status) == 0;
    if (!found && errno == ENOENT) {
        return saves ? save(client, path, NULL)
                     : nt_send_problem(client, MHD_HTTP_NOT_FOUND, "there is no such file", "");
    }
    if (found && !S_ISREG(status.st_mode)) {
        return nt_send_problem(client, MHD_HTTP_FORBIDDEN,
                               "it is a link or a folder; put the file itself in its place", "");
    }
    nt_bytes file;
    nt_error error;
    if (!nt_read_regular_file(path, NT_MAX_SAVED_SIZE, &file, &error)) {
        return nt_send_error(client, &error);
    }
    if (!saves) {
        return nt_send_generated(client, "application/json", file);
    }
    char etag[NT_ETAG_SIZE];
    nt_etag_of((nt_text){(const char *)file.data, file.size}, etag);
    free(file.data);
    return save(client, path, etag);
}

bool nt_answer_folder_file(nt_client *client)
{
    const char *name = client->target.path.data + strlen("/files/");
    if (!is_from_own_page(client)) {
        return nt_send_problem(client, MHD_HTTP_FORBIDDEN,
                               "files are for the editor's own page alone; open it at localhost",
                               "");
    }
    if (!is_editable(name)) {
        return nt_send_problem(client, MHD_HTTP_FORBIDDEN,
                               "the editor keeps to NAME.json and NAME.geojson, directly inside "
                               "its folder",
                               "");
    }
    char path[NT_PATH_SIZE];
    return answer_at(client, nt_path_in(client->server->settings->edited_folder, name, path));
}
