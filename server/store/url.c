#include "server/store/url.h"

#include <libpq-fe.h>
#include <stdio.h>
#include <string.h>

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

bool url_is_postgres(const char *url)
{
    return starts_with(url, "postgresql://") || starts_with(url, "postgres://");
}

bool url_is_within(const char *text)
{
    return strcasestr(text, "postgresql://") || strcasestr(text, "postgres://");
}

static const char *after_scheme(const char *url)
{
    return strchr(url, '/') + 2;
}

/* Where the host starts. */
static const char *after_user(const char *url)
{
    const char *start = after_scheme(url), *end = start + strcspn(start, "@/?");
    return *end == '@' ? end + 1 : start;
}

static bool has_plain_ports(const PQconninfoOption *options)
{
    for (const PQconninfoOption *option = options; option->keyword; option++)
        if (option->val && strcmp(option->keyword, "port") == 0)
            return !option->val[strspn(option->val, "0123456789,")];
    return true;
}

bool url_check_postgres(const char *url, Error *error)
{
    /* libpq would take a part of such a password for a host or a port, and quote it in errors. */
    if (strchr(after_user(url), '@'))
        return error_set(error, "in a PostgreSQL URL's names and password, write @ as %%40, / as "
                                "%%2F and ? as %%3F");
    /* And this one for a part of the database's name. */
    const char *password = strcasestr(after_user(url), "password=");
    if (password && !memchr(url, '?', (size_t)(password - url)))
        return error_set(error, "in a PostgreSQL URL, ? comes before the first parameter");
    PQconninfoOption *options = PQconninfoParse(url, nullptr);
    bool parsed = options, ports_are_plain = parsed && has_plain_ports(options);
    PQconninfoFree(options);
    if (!parsed)
        return error_set(error, "the PostgreSQL URL has a parameter that libpq does not know, or "
                                "is malformed; write a plain %% as %%25 and & as %%26");
    return ports_are_plain || error_set(error, "the PostgreSQL URL's port is not a number");
}

/* A name with an escape in it might spell "password". */
static bool names_a_secret(const char *name, size_t length)
{
    return memmem(name, length, "password", strlen("password")) ||
           memmem(name, length, "secret", strlen("secret")) || memchr(name, '%', length);
}

static void append(char *shown, size_t capacity, const char *from, const char *to, const char *end)
{
    size_t used = strlen(shown);
    snprintf(shown + used, capacity - used, "%.*s%s", (int)(to - from), from, end);
}

void url_conceal(const char *url, char *shown, size_t capacity)
{
    shown[0] = '\0';
    const char *rest = url;
    if (url_is_postgres(url)) {
        const char *user = after_scheme(url), *host = after_user(url);
        const char *colon = memchr(user, ':', (size_t)(host - user));
        if (colon) {
            append(shown, capacity, rest, colon, ":***@");
            rest = host;
        }
        for (const char *mark = strchr(host, '?'); mark; mark = strchr(mark + 1, '&')) {
            size_t length = strcspn(mark, "=");
            if (mark < rest || !names_a_secret(mark, length)) continue;
            append(shown, capacity, rest, mark + length, "=***");
            rest = strchrnul(mark + length, '&');
        }
    }
    append(shown, capacity, rest, strchr(rest, '\0'), "");
}
