#include "server/net/web_origins.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#define SEPARATORS ", \t"
#define SCHEME_END "://"

typedef struct {
    const char *start;
    size_t length;
} Span;

static Span span_of(const char *text)
{
    return (Span){text, strlen(text)};
}

/* Empty at the end of the list. */
static Span take_entry(const char **list)
{
    *list += strspn(*list, SEPARATORS);
    Span entry = {*list, strcspn(*list, SEPARATORS)};
    *list += entry.length;
    return entry;
}

static bool are_alike(Span a, Span b)
{
    return a.length == b.length && strncasecmp(a.start, b.start, a.length) == 0;
}

static Span without_end(Span span, const char *end)
{
    size_t length = strlen(end);
    if (span.length > length && memcmp(span.start + span.length - length, end, length) == 0)
        span.length -= length;
    return span;
}

/* A browser leaves out the usual port, which an operator or a proxy may write. */
static Span trimmed(Span span, const char *origin)
{
    return without_end(without_end(span, "/"), strncasecmp(origin, "https", 5) ? ":80" : ":443");
}

/* Empty if there is no scheme. */
static Span host_of(Span origin)
{
    const char *mark = memmem(origin.start, origin.length, SCHEME_END, strlen(SCHEME_END));
    if (!mark || mark == origin.start) return span_of("");
    const char *host = mark + strlen(SCHEME_END);
    return (Span){host, origin.length - (size_t)(host - origin.start)};
}

/* A page's scheme starts with a letter, and is never the WebSocket's own. */
static bool may_be_a_page(const char *entry)
{
    return isalpha((unsigned char)entry[0]) && strncasecmp(entry, "ws:", 3) != 0 &&
           strncasecmp(entry, "wss:", 4) != 0;
}

bool web_origins_check(const char *list, Error *error)
{
    for (Span entry; (entry = take_entry(&list)).length;) {
        if (are_alike(entry, span_of("*")) || are_alike(entry, span_of("none"))) continue;
        Span host = without_end(host_of(entry), "/");
        if (!may_be_a_page(entry.start) || host.length == 0 ||
            strcspn(host.start, "/*?#;'\"") < host.length)
            return error_set(error,
                             "'%.*s' is not an origin; write it like https://example.org, with no "
                             "quotes, path or wildcard, or * for every site",
                             entry.length < 80 ? (int)entry.length : 80, entry.start);
    }
    return true;
}

bool web_origins_contain(const char *list, const char *origin)
{
    for (Span entry; (entry = take_entry(&list)).length;)
        if (are_alike(entry, span_of("*")) ||
            (host_of(entry).length && are_alike(trimmed(entry, origin), span_of(origin))))
            return true;
    return false;
}

bool web_origin_is_host(const char *origin, const char *host)
{
    Span named = host_of(span_of(origin));
    return named.length && are_alike(trimmed(named, origin), trimmed(take_entry(&host), origin));
}

bool web_host_is_local(const char *host)
{
    Span name = {host, strcspn(host, ":")};
    return host[0] == '[' || strspn(host, "0123456789.") == name.length ||
           are_alike(name, span_of("localhost")) ||
           without_end(name, ".localhost").length < name.length;
}
