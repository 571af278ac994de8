/* The one table of settings. The parsers, `--help` and docs/settings.md all come from it. */
#include "settings.h"

#define AT(member) .offset = offsetof(nt_settings, member)
#define INTEGER(member, low, high) \
    .kind = NT_OPTION_INTEGER, .min = (low), .max = (high), AT(member)
#define NUMBER(member, low, high) .kind = NT_OPTION_NUMBER, .min = (low), .max = (high), AT(member)
#define SWITCH(member) .kind = NT_OPTION_SWITCH, AT(member)
#define TEXT(member) \
    .kind = NT_OPTION_TEXT, .max = sizeof(((nt_settings *)0)->member) - 1, AT(member)

static const nt_choice thread_words[] = {{"auto", NT_THREADS_AUTO}, {NULL, 0}};
static const nt_choice isa_words[] = {{"auto", NT_ISA_AUTO},
                                      {"baseline", NT_ISA_BASELINE},
                                      {"avx2", NT_ISA_AVX2},
                                      {"avx512", NT_ISA_AVX512},
                                      {NULL, 0}};

const nt_option nt_setting_table[] = {
    {"config", TEXT(config), .fallback = "", .help = "A JSON file of settings."},
    {"bind", TEXT(http.bind), .fallback = "127.0.0.1",
     .help = "The address to listen on: 0.0.0.0 is every IPv4 address, and :: is IPv6 as well."},
    {"port", INTEGER(http.port, 0, 65535), .fallback = "8080",
     .help = "The port to listen on. 0 takes a free one, which the start-up line gives."},
    {"worlds", TEXT(worlds), .fallback = "",
     .help = "A folder of world files to offer beside the built-in ones. SIGHUP reloads it."},
    {"watch", SWITCH(watch), .fallback = "false",
     .help = "For authors: reload worlds when their files change, serve on through mistakes, and "
             "show those mistakes to every client."},

    {"threads", INTEGER(service.threads, 1, 1024), .choices = thread_words, .fallback = "auto",
     .help = "Render threads for ordinary requests. Large requests have as many of their own. "
             "auto follows the processors and the container's CPU limit."},
    {"isa", .kind = NT_OPTION_CHOICE, AT(service.isa), .choices = isa_words, .fallback = "auto",
     .help = "The instruction set. All give the same bytes; auto is the widest available."},
    {"cache_mb", INTEGER(service.cache_mb, 0, 1 << 20), .fallback = "256",
     .help = "MiB of memory for the tile cache. 0 turns it off."},
    {"drainage_mb", INTEGER(service.drainage_mb, 0, 1 << 14), .fallback = "384",
     .help = "MiB of memory for the solved rivers, climates and plates of worlds. With less, "
             "tiles are the same but slower."},

    {"queue", INTEGER(service.queue, 0, 1 << 16), .fallback = "256",
     .help = "Renders that may wait for a thread; large ones may take half. Past it, 503."},
    {"reply_mb", INTEGER(service.reply_mb, 1, 1 << 20), .fallback = "256",
     .help = "MiB for tiles outside the cache: queued, being rendered, or held by slow readers. "
             "Past it, 503."},
    {"max_size", INTEGER(http.max_size, 1, NT_MAX_SIZE), .fallback = NT_STRING(NT_USUAL_MAX_SIZE),
     .help = "The largest tile, in pixels a side. Past it, 400."},
    {"max_work", NUMBER(http.max_work, 1, 1e15), .fallback = NT_STRING(NT_USUAL_MAX_WORK),
     .help = "The most pixels times octaves in one request. Past it, 400."},
    {"max_connections", INTEGER(http.max_connections, 1, 1000000), .fallback = "4096",
     .help = "Open connections. Past it, 503."},
    {"timeout", NUMBER(http.timeout, 0.1, 86400), .fallback = "30",
     .help = "Seconds for a client to send a whole request, idle time included, and to read each "
             "MiB of a reply."},
    {"drain_timeout", NUMBER(http.drain_timeout, 0, 86400), .fallback = "8",
     .help = "Seconds to finish the requests under way after SIGTERM or SIGINT. Past it, 503. "
             "Docker allows 10 before it kills."},

    {"public_url", TEXT(http.public_url), .fallback = "",
     .help = "Where clients reach the server, as https://maps.example/terrain, for the URLs that "
             "it writes. Without it they follow the Host header."},
    {"trust_forwarded", SWITCH(http.trust_forwarded), .fallback = "false",
     .help = "Believe X-Forwarded-Proto, -Host, -Prefix and -For. Only behind a proxy that sets "
             "or clears all four."},
    {"cors_origins", TEXT(http.cors_origins), .fallback = "*",
     .help = "The origins whose pages may read replies: * for all, none, or a list such as "
             "https://a.example https://b.example:8443."},
    {"cache_seconds", INTEGER(http.cache_seconds, 0, 31536000), .fallback = "86400",
     .help = "How long browsers and proxies may keep a tile."},
    {"pass_through", TEXT(http.pass_through),
     .fallback = "v key api_key apikey token access_token ts timestamp nocache cb",
     .help = "A list of query names that never change a tile, and are carried into the URLs that "
             "the server writes."},
    {"access_log", SWITCH(http.access_log), .fallback = "false",
     .help = "Write a line to standard error for each request."},
};

const size_t nt_setting_count = NT_COUNT(nt_setting_table);
