#include "server/net/http_reply.h"

#include <time.h>

static const char SECURITY_HEADERS[] =
    "Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'\r\n"
    "X-Content-Type-Options: nosniff\r\n"
    "Referrer-Policy: no-referrer\r\n";

static const char *phrase_of(HttpStatus status)
{
    switch (status) {
    case HTTP_OK:
        return "OK";
    case HTTP_NOT_MODIFIED:
        return "Not Modified";
    case HTTP_BAD_REQUEST:
        return "Bad Request";
    case HTTP_FORBIDDEN:
        return "Forbidden";
    case HTTP_NOT_FOUND:
        return "Not Found";
    case HTTP_BAD_METHOD:
        return "Method Not Allowed";
    case HTTP_TOO_SLOW:
        return "Request Timeout";
    case HTTP_URL_TOO_LONG:
        return "URI Too Long";
    case HTTP_TOO_MANY:
        return "Too Many Requests";
    case HTTP_HEAD_TOO_LARGE:
        return "Request Header Fields Too Large";
    case HTTP_UNAVAILABLE:
        break;
    }
    return "Service Unavailable";
}

static void print_date(Buffer *out)
{
    time_t now = time(nullptr);
    struct tm date;
    char line[64];
    buffer_append(
        out, line,
        strftime(line, sizeof line, "Date: %a, %d %b %Y %T GMT\r\n", gmtime_r(&now, &date)));
}

void http_reply_print_head(Buffer *out, const HttpReply *reply, bool keeps_alive)
{
    buffer_printf(out, "HTTP/1.1 %d %s\r\nContent-Type: %s\r\n%s", reply->status,
                  phrase_of(reply->status), reply->content_type, SECURITY_HEADERS);
    print_date(out);
    if (reply->is_endless)
        buffer_append_text(out, "X-Accel-Buffering: no\r\n"); /* or nginx would hold frames back */
    else
        buffer_printf(out, "Content-Length: %zu\r\n", reply->size);
    if (reply->etag)
        buffer_printf(out,
                      "ETag: %s\r\nCache-Control: no-cache\r\nVary: Accept, Accept-Encoding\r\n",
                      reply->etag);
    else
        buffer_append_text(out, "Cache-Control: no-store\r\n");
    if (reply->is_gzipped) buffer_append_text(out, "Content-Encoding: gzip\r\n");
    if (reply->status == HTTP_BAD_METHOD) buffer_append_text(out, "Allow: GET, HEAD\r\n");
    buffer_append_text(out, keeps_alive ? "\r\n" : "Connection: close\r\n\r\n");
}
