#include "server/cli/preflight.h"

#include "common/base/numbers.h"
#include "server/cli/config.h"
#include "server/net/endpoint.h"
#include "server/net/ssh_host_key.h"

static bool check_listeners(const Settings *settings, Error *error)
{
    const struct {
        const char *name;
        const Endpoint *endpoint;
    } listeners[] = {{"metrics", &settings->metrics},
                     {"telnet", &settings->telnet},
                     {"ssh", &settings->ssh},
                     {"http", &settings->http}};
    for (size_t i = 0; i < COUNT_OF(listeners); i++) {
        const Endpoint *endpoint = listeners[i].endpoint;
        if (endpoint->ss_family == AF_UNSPEC) continue;
        if (!endpoint_check(endpoint, listeners[i].name, error)) return false;
        for (size_t earlier = 0; earlier < i; earlier++)
            if (endpoint_clashes(listeners[earlier].endpoint, endpoint))
                return error_set(error, "cannot listen on %s: %s has the same port as %s",
                                 endpoint_format(endpoint).text, listeners[i].name,
                                 listeners[earlier].name);
    }
    return true;
}

bool preflight_check(const Settings *settings, Error *error)
{
    return config_check_state_dir(settings, error) && check_listeners(settings, error) &&
           (settings->ssh.ss_family == AF_UNSPEC || ssh_host_key_check(settings, error));
}
