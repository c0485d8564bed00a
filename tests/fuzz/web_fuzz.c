/* Any text as each thing that the web door parses itself. The input's lines are those things. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/text.h"
#include "server/net/endpoint.h"
#include "server/net/forwarded.h"
#include "server/net/web_origins.h"
#include "server/net/web_wishes.h"

static void check(bool holds)
{
    if (!holds) abort();
}

static void check_printable(const char *text)
{
    for (; *text; text++) check(text_is_printable((unsigned char)*text));
}

/* Whatever a visitor puts in front, the address that the proxy adds is the one that counts. */
static void try_forwarded(const char *header)
{
    Networks proxies;
    Endpoint proxy;
    Error error;
    check(networks_parse(&proxies, "10.0.0.0/8 ::1", &error));
    check(endpoint_parse(&proxy, "10.0.0.1:1", &error));
    Endpoint visitor = forwarded_visitor(&proxies, &proxy, header);
    check(visitor.ss_family == AF_INET || visitor.ss_family == AF_INET6);

    char *extended = nullptr, address[INET6_ADDRSTRLEN];
    check(asprintf(&extended, "%s, 192.0.2.1, 10.0.0.2", header) > 0);
    visitor = forwarded_visitor(&proxies, &proxy, extended);
    endpoint_format_address(&visitor, address, sizeof address);
    check(strcmp(address, "192.0.2.1") == 0);
    free(extended);
}

static void try_origins(const char *origin, const char *other)
{
    Error error;
    check(!web_origins_contain("none", origin) && web_origins_contain("*", origin));
    if (web_origins_contain("https://a.example", origin))
        check(strcasecmp(origin, "https://a.example") == 0);
    if (web_origins_check(other, &error) && web_origins_contain(other, origin))
        check(strchr(other, '*') || strcasestr(other, origin));
    if (web_host_is_local(other) && other[0] != '[' && strcspn(other, "abc") < strcspn(other, ":"))
        check(strcasestr(other, "localhost"));
    if (web_origin_is_host(origin, other)) check(strstr(origin, "://"));
}

static void try_wishes(const WebWishes *wishes)
{
    Visit visit = {};
    Error error;
    if (!web_wishes_apply(wishes, "fly", &visit, &error)) return;
    check_printable(visit.command);
    check_printable(visit.hints.term);
    check(visit.cols == (uint16_t)visit.cols && visit.rows == (uint16_t)visit.rows);
    check(visit.fps >= 0 && visit.fps <= FPS_MAX);
    check(visit.hints.look.colors < COLORS_COUNT && visit.hints.look.glyphs < GLYPHS_COUNT);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size), *rest = text;
    const char *lines[6];
    for (int i = 0; i < 6; i++) lines[i] = strsep(&rest, "\n");

    try_forwarded(lines[0]);
    try_origins(lines[0], lines[1] ? lines[1] : "");
    try_wishes(&(WebWishes){.seed = lines[0],
                            .size = lines[1],
                            .term = lines[2],
                            .colors = lines[3],
                            .glyphs = lines[4],
                            .fps = lines[5],
                            .is_stream = size % 2});
    Size window;
    if (web_wishes_read_resize(lines[0], &window))
        check(window.width == (uint16_t)window.width && window.height == (uint16_t)window.height);
    free(text);
    return 0;
}
