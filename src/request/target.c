#include "target.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

static int hex_value(char digit)
{
    return digit <= '9' ? digit - '0' : (digit | ' ') - 'a' + 10;
}

static bool is_escape(const char *at, const char *end)
{
    return *at == '%' && end - at > 2 && isxdigit((uint8_t)at[1]) && isxdigit((uint8_t)at[2]);
}

/* Appends to `*out`, and returns what it appended. `plus` is what a + stands for. */
static nt_text unescape(const char *at, const char *end, char plus, char **out)
{
    char *start = *out, *next = start;
    for (; at < end; at++) {
        if (is_escape(at, end)) {
            *next++ = (char)(16 * hex_value(at[1]) + hex_value(at[2]));
            at += 2;
        } else {
            *next++ = (char)(*at == '+' ? plus : *at);
        }
    }
    *out = next;
    return (nt_text){start, (size_t)(next - start)};
}

static nt_argument read_argument(const char *at, const char *end, char **out)
{
    const char *equals = memchr(at, '=', (size_t)(end - at));
    nt_argument argument = {.name = unescape(at, equals ? equals : end, ' ', out),
                            .spelling = {at, (size_t)(end - at)}};
    if (equals) {
        argument.value = unescape(equals + 1, end, ' ', out);
    }
    return argument;
}

/* Empty pieces count too, since libmicrohttpd spends memory on each. */
static bool is_within_limits(const char *text)
{
    size_t pieces = 1;
    for (const char *at = text; (at = strchr(at, '&')); at++) {
        pieces++;
    }
    return pieces <= NT_MAX_ARGUMENTS && strlen(text) <= NT_MAX_TARGET_SIZE;
}

/* A client that takes the server for a proxy puts the scheme and host before the path. */
static const char *skip_origin(const char *text)
{
    const size_t scheme = strlen("http://");
    return strncasecmp(text, "http://", scheme) == 0 ? text + scheme + strcspn(text + scheme, "/?")
                                                     : text;
}

bool nt_target_parse(nt_target *target, const char *text)
{
    target->path = nt_text_of("");
    target->count = 0;
    if (!is_within_limits(text)) {
        return false;
    }
    text = skip_origin(text);
    text = memcpy(target->escaped, text, strlen(text) + 1);
    char *out = target->unescaped;
    const char *end = strchrnul(text, '?');
    target->path = unescape(text, end, '+', &out);
    *out++ = '\0';
    while (*end) {
        const char *at = end + 1;
        end = strchrnul(at, '&');
        if (end > at) {
            target->arguments[target->count++] = read_argument(at, end, &out);
        }
    }
    return true;
}
