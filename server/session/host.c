#include "server/session/host.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/base/numbers.h"
#include "server/base/exit_status.h"
#include "server/session/score_feed.h"
#include "server/session/session.h"
#include "server/session/text_visit.h"

struct Host {
    Venue venue;
    ScoreFeed *scores;
};

static void on_world_made(void *owner)
{
    sessions_wake(owner);
}

Host *host_create(uv_loop_t *loop, const Settings *settings, Counters *counters, Error *error)
{
    Host *host = calloc(1, sizeof *host);
    Worlds *worlds =
        host ? worlds_create(loop, settings, counters, on_world_made, &host->venue) : nullptr;
    if (!worlds) {
        free(host);
        error_set(error, "out of memory");
        return nullptr;
    }
    Venue *venue = &host->venue;
    *venue = (Venue){.loop = loop, .settings = settings, .counters = counters, .worlds = worlds};
    TAILQ_INIT(&venue->sessions);
    venue->pool = pool_create(loop, settings->workers, error);
    venue->desk = venue->pool ? desk_create(loop, settings, counters, error) : nullptr;
    host->scores = venue->desk ? score_feed_create(venue->desk) : nullptr;
    if (host->scores) return host;
    if (venue->desk) error_set(error, "out of memory");
    host_destroy(host);
    return nullptr;
}

static void take_visit(void *owner, Transport *transport, const Visit *visit)
{
    Venue *venue = owner;
    Route route;
    Error error;
    if (!route_visit(&route, visit, &error)) {
        text_visit_refuse(transport, visit, error.message, STATUS_USAGE);
    } else if (route.kind == ROUTE_HELP) {
        text_visit_help(transport, visit);
    } else if (route.kind == ROUTE_SCORES) {
        text_visit_scores(transport, visit, venue->desk, route.scene->name);
    } else if (!visit->has_terminal) {
        error_set(&error, "%s needs a terminal: use `ssh -t`. `help` and `scores` need none",
                  route.scene->name);
        text_visit_refuse(transport, visit, error.message, STATUS_USAGE);
    } else if (!session_start(venue, transport, visit, &route)) {
        venue->counters->refusals[REFUSED_RESOURCES]++;
        text_visit_refuse(transport, visit, "the server is out of memory", STATUS_FAILED);
    }
}

static bool read_scores(void *owner, const char **json)
{
    return score_feed_read(CONTAINER_OF(owner, Host, venue)->scores, json);
}

Lobby host_lobby(Host *host)
{
    return (Lobby){.take = take_visit, .read_scores = read_scores, .owner = &host->venue};
}

void host_expect_visitors(Host *host, const char *ssh_port)
{
    Venue *venue = &host->venue;
    if (!venue->settings->seed.text[0]) worlds_restock(venue->worlds);
    uint16_t advertised = (uint16_t)venue->settings->advertised_ssh_port;
    if (advertised)
        snprintf(venue->ssh_port, sizeof venue->ssh_port, "%d", advertised);
    else if (ssh_port)
        snprintf(venue->ssh_port, sizeof venue->ssh_port, "%s", ssh_port);
}

void host_drain(Host *host, uint64_t stops_at)
{
    host->venue.counters->draining = true;
    host->venue.stops_at = stops_at;
}

bool host_is_empty(const Host *host)
{
    return host->venue.session_count == 0;
}

bool host_is_drained(const Host *host)
{
    return host_is_empty(host) && host->venue.counters->scores_waiting == 0;
}

void host_stop(Host *host)
{
    sessions_stop(&host->venue);
}

void host_abandon(Host *host)
{
    desk_abandon(host->venue.desk);
}

void host_destroy(Host *host)
{
    score_feed_destroy(host->scores);
    if (host->venue.desk) desk_destroy(host->venue.desk);
    if (host->venue.pool) pool_destroy(host->venue.pool);
    worlds_destroy(host->venue.worlds);
    free(host);
}
