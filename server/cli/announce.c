#include "server/cli/announce.h"

#include <netdb.h>
#include <string.h>
#include <unistd.h>

#include "server/base/log.h"
#include "server/net/endpoint.h"

typedef struct {
    char host[HOST_NAME_MAX + 1], port[sizeof "65535"];
    bool is_loopback;
} Address;

/* What a visitor types. Returns false for a door that is off. */
static bool find_address(const Endpoint *endpoint, Address *address)
{
    *address = (Address){};
    if (getnameinfo((const struct sockaddr *)endpoint, sizeof *endpoint, address->host,
                    sizeof address->host, address->port, sizeof address->port,
                    NI_NUMERICHOST | NI_NUMERICSERV) != 0)
        return false;
    address->is_loopback = endpoint_is_loopback(endpoint);
    if (!strcmp(address->host, "::") || !strcmp(address->host, "0.0.0.0"))
        gethostname(address->host, sizeof address->host - 1);
    return true;
}

static void announce_listener(const char *name, const Endpoint *endpoint)
{
    if (endpoint->ss_family != AF_UNSPEC)
        log_event(LOG_LEVEL_INFO, "listening on %s %s", name, endpoint_format(endpoint).text);
}

void announce_doors(const Endpoint *telnet, const Endpoint *ssh, const Endpoint *http,
                    const Endpoint *metrics)
{
    announce_listener("telnet", telnet);
    announce_listener("ssh", ssh);
    announce_listener("http", http);
    announce_listener("metrics", metrics);

    Address address;
    bool is_reachable = false;
    if (find_address(telnet, &address)) {
        log_event(LOG_LEVEL_INFO, "to fly:  telnet %s %s", address.host, address.port);
        is_reachable = !address.is_loopback;
    }
    if (find_address(ssh, &address)) {
        log_event(LOG_LEVEL_INFO, "to play: ssh -p %s %s", address.port, address.host);
        is_reachable = is_reachable || !address.is_loopback;
    }
    if (find_address(http, &address)) {
        bool is_six = strchr(address.host, ':');
        log_event(LOG_LEVEL_INFO, "in a browser, or with curl: http://%s%s%s:%s/",
                  is_six ? "[" : "", address.host, is_six ? "]" : "", address.port);
        is_reachable = is_reachable || !address.is_loopback;
    }
    if (!is_reachable)
        log_event(LOG_LEVEL_INFO, "only this machine can connect; --public lets everyone in");
}
