#include "server/net/endpoint.h"

#include <arpa/inet.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

static bool parse_port(const char *text, in_port_t *port)
{
    size_t digits = strspn(text, "0123456789");
    unsigned long number = strtoul(text, nullptr, 10);
    *port = htons((uint16_t)number);
    return digits > 0 && text[digits] == '\0' && number <= UINT16_MAX;
}

static bool parse_address(Endpoint *endpoint, const char *text, size_t length, in_port_t port)
{
    bool bracketed = length >= 2 && text[0] == '[' && text[length - 1] == ']';
    char name[INET6_ADDRSTRLEN];
    if (length >= sizeof name + (bracketed ? 2 : 0)) return false;
    snprintf(name, sizeof name, "%.*s", (int)length - (bracketed ? 2 : 0), text + bracketed);

    if (bracketed || length == 0) {
        struct sockaddr_in6 six = {.sin6_family = AF_INET6, .sin6_port = port};
        if (bracketed && inet_pton(AF_INET6, name, &six.sin6_addr) != 1) return false;
        memcpy(endpoint, &six, sizeof six);
        return true;
    }
    struct sockaddr_in four = {.sin_family = AF_INET, .sin_port = port};
    const char *numeric = strcasecmp(name, "localhost") == 0 ? "127.0.0.1" : name;
    if (inet_pton(AF_INET, numeric, &four.sin_addr) != 1) return false;
    memcpy(endpoint, &four, sizeof four);
    return true;
}

bool endpoint_parse(Endpoint *endpoint, const char *text, Error *error)
{
    Endpoint parsed = {.ss_family = AF_UNSPEC};
    if (strcasecmp(text, "off") != 0) {
        const char *colon = strrchr(text, ':');
        in_port_t port;
        if (!colon)
            return error_set(error, "'%s' is not ADDR:PORT, :PORT (every address) or off", text);
        if (!parse_port(colon + 1, &port))
            return error_set(error, "'%s' does not end in a port from 0 to 65535", text);
        if (!parse_address(&parsed, text, (size_t)(colon - text), port))
            return error_set(error, "'%s' needs an address such as 127.0.0.1, [::1] or localhost",
                             text);
    }
    *endpoint = parsed;
    return true;
}

EndpointText endpoint_format(const Endpoint *endpoint)
{
    EndpointText formatted = {"off"};
    char name[INET6_ADDRSTRLEN];
    if (endpoint->ss_family == AF_INET) {
        struct sockaddr_in four;
        memcpy(&four, endpoint, sizeof four);
        inet_ntop(AF_INET, &four.sin_addr, name, sizeof name);
        snprintf(formatted.text, sizeof formatted.text, "%s:%d", name, ntohs(four.sin_port));
    } else if (endpoint->ss_family == AF_INET6) {
        struct sockaddr_in6 six;
        memcpy(&six, endpoint, sizeof six);
        inet_ntop(AF_INET6, &six.sin6_addr, name, sizeof name);
        snprintf(formatted.text, sizeof formatted.text, "[%s]:%d", name, ntohs(six.sin6_port));
    }
    return formatted;
}

void endpoint_format_address(const Endpoint *endpoint, char *text, size_t capacity)
{
    struct sockaddr_in four;
    struct sockaddr_in6 six;
    memcpy(&four, endpoint, sizeof four);
    memcpy(&six, endpoint, sizeof six);
    if (endpoint->ss_family == AF_INET)
        inet_ntop(AF_INET, &four.sin_addr, text, capacity);
    else if (endpoint->ss_family != AF_INET6)
        snprintf(text, capacity, "-");
    else if (IN6_IS_ADDR_V4MAPPED(&six.sin6_addr))
        inet_ntop(AF_INET, &six.sin6_addr.s6_addr32[3], text, capacity);
    else
        inet_ntop(AF_INET6, &six.sin6_addr, text, capacity);
}

bool endpoint_same_address(const Endpoint *one, const Endpoint *other)
{
    char first[INET6_ADDRSTRLEN], second[INET6_ADDRSTRLEN];
    endpoint_format_address(one, first, sizeof first);
    endpoint_format_address(other, second, sizeof second);
    return strcmp(first, second) == 0;
}

bool endpoint_is_loopback(const Endpoint *endpoint)
{
    char address[INET6_ADDRSTRLEN];
    endpoint_format_address(endpoint, address, sizeof address);
    return strncmp(address, "127.", 4) == 0 || strcmp(address, "::1") == 0;
}

/* Returns the socket, or minus the error number. */
static int bind_to(const Endpoint *endpoint, bool listens)
{
    int fd = socket(endpoint->ss_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0) return -errno;
    bool six = endpoint->ss_family == AF_INET6;
    setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (six) setsockopt(fd, IPPROTO_IPV6, IPV6_V6ONLY, &(int){}, sizeof(int));
    socklen_t size = six ? sizeof(struct sockaddr_in6) : sizeof(struct sockaddr_in);
    if (bind(fd, (const struct sockaddr *)endpoint, size) == 0 &&
        (!listens || listen(fd, SOMAXCONN) == 0))
        return fd;
    int cause = errno;
    close(fd);
    return -cause;
}

/* Turns the IPv6 wildcard into the IPv4 one. False for any other endpoint. */
static bool narrow_wildcard(Endpoint *endpoint)
{
    struct sockaddr_in6 six;
    memcpy(&six, endpoint, sizeof six);
    if (six.sin6_family != AF_INET6 || !IN6_IS_ADDR_UNSPECIFIED(&six.sin6_addr)) return false;
    struct sockaddr_in four = {.sin_family = AF_INET, .sin_port = six.sin6_port};
    memcpy(endpoint, &four, sizeof four);
    return true;
}

static const char *likely_fix(int cause)
{
    switch (cause) {
    case EACCES:
        return "; a port under 1024 needs the systemd socket unit or CAP_NET_BIND_SERVICE";
    case EADDRNOTAVAIL:
    case EAFNOSUPPORT:
        return "; use an address of this host, or :PORT for all of them";
    default:
        return "";
    }
}

/* As bind_to. */
static int bind_or_narrow(const Endpoint *endpoint, bool listens)
{
    int fd = bind_to(endpoint, listens);
    Endpoint narrowed = *endpoint;
    return fd == -EAFNOSUPPORT && narrow_wildcard(&narrowed) ? bind_to(&narrowed, listens) : fd;
}

static bool cannot_listen(const Endpoint *endpoint, const char *setting, int cause, Error *error)
{
    char fix[96];
    if (cause == EADDRINUSE)
        snprintf(fix, sizeof fix,
                 "; stop the program that has this port, or give --%s PORT or --%s off", setting,
                 setting);
    return error_set(error, "cannot listen on %s: %s%s", endpoint_format(endpoint).text,
                     strerror(cause), cause == EADDRINUSE ? fix : likely_fix(cause));
}

int endpoint_listen(const Endpoint *endpoint, const char *setting, Error *error)
{
    int fd = bind_or_narrow(endpoint, true);
    if (fd >= 0) return fd;
    cannot_listen(endpoint, setting, -fd, error);
    return -1;
}

bool endpoint_check(const Endpoint *endpoint, const char *setting, Error *error)
{
    int fd = bind_or_narrow(endpoint, false);
    if (fd >= 0) close(fd);
    return fd >= 0 || fd == -EADDRINUSE || cannot_listen(endpoint, setting, -fd, error);
}

static in_port_t port_of(const Endpoint *endpoint)
{
    struct sockaddr_in four; /* IPv6 has its port in the same place */
    memcpy(&four, endpoint, sizeof four);
    return endpoint->ss_family == AF_UNSPEC ? 0 : four.sin_port;
}

static bool covers(const Endpoint *wide, const Endpoint *other)
{
    char outer[INET6_ADDRSTRLEN], inner[INET6_ADDRSTRLEN];
    endpoint_format_address(wide, outer, sizeof outer);
    endpoint_format_address(other, inner, sizeof inner);
    return strcmp(outer, inner) == 0 || strcmp(outer, "::") == 0 ||
           (strcmp(outer, "0.0.0.0") == 0 && !strchr(inner, ':'));
}

bool endpoint_clashes(const Endpoint *one, const Endpoint *other)
{
    return port_of(one) && port_of(one) == port_of(other) &&
           (covers(one, other) || covers(other, one));
}

Endpoint endpoint_of_socket(int fd)
{
    Endpoint endpoint = {.ss_family = AF_UNSPEC};
    getsockname(fd, (struct sockaddr *)&endpoint, &(socklen_t){sizeof endpoint});
    return endpoint;
}
