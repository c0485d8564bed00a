/* The bytes of an HTTP reply. No visitor's text ever goes into a header. Any thread. */
#pragma once

#include "common/base/buffer.h"

typedef enum {
    HTTP_OK = 200,
    HTTP_NOT_MODIFIED = 304,
    HTTP_BAD_REQUEST = 400,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_BAD_METHOD = 405,
    HTTP_TOO_SLOW = 408,
    HTTP_URL_TOO_LONG = 414,
    HTTP_TOO_MANY = 429,
    HTTP_HEAD_TOO_LARGE = 431,
    HTTP_UNAVAILABLE = 503,
} HttpStatus;

#define HTTP_PLAIN_TEXT "text/plain; charset=utf-8"

typedef struct {
    HttpStatus status;
    const char *content_type;
    const char *etag; /* nullptr for a reply that must not be stored */
    const void *body;
    size_t size;
    bool is_gzipped;
    bool is_constant; /* the body outlives every connection, so it needs no copy */
    bool is_endless;  /* the body comes later, and ends with the connection */
} HttpReply;

void http_reply_print_head(Buffer *out, const HttpReply *reply, bool keeps_alive);
