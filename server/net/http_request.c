#include "server/net/http_request.h"

#include <string.h>
#include <strings.h>

static char *free_text(HttpRequest *request)
{
    return request->text + request->used;
}

/* The last byte is spared for the end of the arguments. */
static int room(const HttpRequest *request)
{
    return (int)(sizeof request->text - request->used) - 1;
}

/* Keeps the `length` bytes that the library has just copied. */
static const char *keep(HttpRequest *request, int length)
{
    if (length <= 0) return "";
    const char *kept = free_text(request);
    request->used += strlen(kept) + 1;
    return kept;
}

static const char *header(HttpRequest *request, struct lws *wsi, enum lws_token_indexes token)
{
    return keep(request, lws_hdr_copy(wsi, free_text(request), room(request), token));
}

static void read_arguments(HttpRequest *request, struct lws *wsi)
{
    size_t start = request->used;
    request->arguments = free_text(request);
    for (int index = 0, length = 0; length >= 0; index++) {
        length = lws_hdr_copy_fragment(wsi, free_text(request), room(request),
                                       WSI_TOKEN_HTTP_URI_ARGS, index);
        keep(request, length);
    }
    request->url_size = strlen(request->path) + request->used - start;
    *free_text(request) = '\0';
    request->used++;
}

static bool accepts_gzip(const char *encodings)
{
    const char *gzip = strcasestr(encodings, "gzip");
    if (!gzip) return false;
    const char *weight = gzip + strlen("gzip");
    weight += strspn(weight, "; ");
    return strncasecmp(weight, "q=", 2) != 0 || strtod(weight + 2, nullptr) > 0;
}

void http_request_read(HttpRequest *request, struct lws *wsi)
{
    static const char FORWARDED_HOST[] = "x-forwarded-host:";
    request->used = 0;
    request->method = lws_hdr_total_length(wsi, WSI_TOKEN_GET_URI)    ? HTTP_GET
                      : lws_hdr_total_length(wsi, WSI_TOKEN_HEAD_URI) ? HTTP_HEAD
                                                                      : HTTP_OTHER_METHOD;
    request->path =
        header(request, wsi, request->method == HTTP_HEAD ? WSI_TOKEN_HEAD_URI : WSI_TOKEN_GET_URI);
    read_arguments(request, wsi);
    request->forwarded_for = header(request, wsi, WSI_TOKEN_X_FORWARDED_FOR);
    request->origin = header(request, wsi, WSI_TOKEN_ORIGIN);
    request->host = header(request, wsi, WSI_TOKEN_HOST);
    request->forwarded_host =
        keep(request, lws_hdr_custom_copy(wsi, free_text(request), room(request), FORWARDED_HOST,
                                          sizeof FORWARDED_HOST - 1));
    request->if_none_match = header(request, wsi, WSI_TOKEN_HTTP_IF_NONE_MATCH);
    request->accepts_html = strcasestr(header(request, wsi, WSI_TOKEN_HTTP_ACCEPT), "text/html");
    request->accepts_gzip = accepts_gzip(header(request, wsi, WSI_TOKEN_HTTP_ACCEPT_ENCODING));

    const char *length = header(request, wsi, WSI_TOKEN_HTTP_CONTENT_LENGTH);
    request->has_body =
        length[strspn(length, "0 ")] || lws_hdr_total_length(wsi, WSI_TOKEN_HTTP_TRANSFER_ENCODING);
    const char *connection = header(request, wsi, WSI_TOKEN_CONNECTION);
    /* The library takes %0A in a URL for the end of the line, and the rest for a header, which any
     * page could so forge. The version is lost in that header. */
    const char *version = header(request, wsi, WSI_TOKEN_HTTP);
    bool is_current = strcmp(version, "HTTP/1.1") == 0;
    request->has_version = is_current || strcmp(version, "HTTP/1.0") == 0;
    request->keeps_alive = is_current && !strcasestr(connection, "close");
    request->wants_websocket =
        request->method == HTTP_GET && strcasestr(connection, "upgrade") && request->host[0] &&
        strcasecmp(header(request, wsi, WSI_TOKEN_UPGRADE), "websocket") == 0 &&
        strcmp(header(request, wsi, WSI_TOKEN_VERSION), "13") == 0 &&
        lws_hdr_total_length(wsi, WSI_TOKEN_KEY) && !lws_hdr_total_length(wsi, WSI_TOKEN_PROTOCOL);
}

const char *http_request_argument(const HttpRequest *request, const char *name)
{
    size_t length = strlen(name);
    const char *value = "";
    for (const char *each = request->arguments; *each; each += strlen(each) + 1)
        if (strncasecmp(each, name, length) == 0 && each[length] == '=') value = each + length + 1;
    return *value ? value : nullptr;
}
