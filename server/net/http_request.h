/* One HTTP request, copied out of libwebsockets. Its text is the visitor's and may hold any byte
 * but NUL. The loop's thread only. */
#pragma once

#include "server/net/http_link.h"

enum { HTTP_URL_MAX = 2048 }; /* bytes of path and query, decoded */

typedef enum { HTTP_GET, HTTP_HEAD, HTTP_OTHER_METHOD } HttpMethod;

/* The strings point into `text`, and are empty when not given. */
typedef struct {
    HttpMethod method;
    const char *path;
    const char *arguments; /* each "NAME=VALUE" with its NUL, and then an empty one */
    const char *host, *forwarded_host, *origin, *forwarded_for, *if_none_match;
    size_t url_size;
    bool accepts_html, accepts_gzip, keeps_alive, has_body;
    bool has_version;     /* without it, the headers cannot be believed */
    bool wants_websocket; /* and its handshake is in order */

    size_t used;
    char text[HTTP_HEAD_ROOM];
} HttpRequest;

void http_request_read(HttpRequest *request, struct lws *wsi);

/* The value of the last argument with that name, in any letter case. nullptr if none or empty. */
const char *http_request_argument(const HttpRequest *request, const char *name);
