#include "server/net/doors.h"

#include <stdlib.h>
#include <unistd.h>

#include "server/base/clock.h"
#include "server/net/endpoint.h"
#include "server/net/listener.h"
#include "server/net/porch.h"
#include "server/net/ssh_connection.h"
#include "server/net/telnet.h"
#include "server/net/web_door.h"

typedef struct {
    Doors *doors;
    DoorKind kind;
    Endpoint endpoint;
    Listener *listener; /* nullptr while the door is off */
} Door;

struct Doors {
    Door each[DOOR_COUNT];
    SshDoor ssh;
    HttpSite web;
    Porch *porch;
    Crowd crowd;
};

/* In place of a greeting, so that it costs no handshake and no second descriptor. */
static void turn_away(void *owner, const Arrival *arrival, Refusal refusal, const char *cause)
{
    static const struct {
        const Protocol *protocol;
        size_t size;
    } UNGREETED[] = {[DOOR_TELNET] = {&TELNET_UNGREETED, sizeof(Connection)},
                     [DOOR_SSH] = {&SSH_UNGREETED, sizeof(Connection)},
                     [DOOR_HTTP] = {&HTTP_UNGREETED, sizeof(HttpConnection)}};
    Crowd *crowd = &((Doors *)owner)->crowd;
    Connection *connection = calloc(1, UNGREETED[arrival->door].size);
    if (connection &&
        connection_init(connection, crowd, arrival, UNGREETED[arrival->door].protocol)) {
        connection_refuse(connection, refusal, cause);
        return;
    }
    crowd->counters->refusals[REFUSED_RESOURCES]++;
    free(connection);
    close(arrival->fd);
}

static bool passes_gate(Crowd *crowd, const Arrival *arrival, Refusal *refusal)
{
    if (arrival->door != DOOR_HTTP)
        return gate_admits(&crowd->gate, arrival->origin, clock_now(), refusal);
    return networks_contain(&crowd->settings->forwarded_from, &arrival->peer) ||
           gate_admits_asker(&crowd->gate, arrival->origin, clock_now(), refusal);
}

static bool greet(Doors *doors, const Arrival *arrival)
{
    Crowd *crowd = &doors->crowd;
    if (arrival->door == DOOR_SSH) return ssh_connection_accept(&doors->ssh, crowd, arrival);
    if (arrival->door == DOOR_HTTP) return http_accept(&doors->web, crowd, arrival);
    return telnet_accept(crowd, arrival);
}

/* The visitor's address is known by now, unless an HTTP proxy is to name it. */
static void admit(void *owner, const Arrival *arrival)
{
    Doors *doors = owner;
    Refusal refusal;
    if (!passes_gate(&doors->crowd, arrival, &refusal))
        turn_away(doors, arrival, refusal, nullptr);
    else if (!greet(doors, arrival))
        turn_away(doors, arrival, REFUSED_RESOURCES, nullptr);
}

static void on_accepted(void *owner, int fd, const Endpoint *peer, bool is_last)
{
    const Door *door = owner;
    Doors *doors = door->doors;
    bool is_balancer = networks_contain(&doors->crowd.settings->proxy_from, peer);
    Arrival arrival = {.fd = fd,
                       .door = door->kind,
                       .peer = *peer,
                       .origin = is_balancer ? GATE_UNLIMITED : gate_address(peer)};
    if (is_last)
        turn_away(doors, &arrival, REFUSED_RESOURCES, nullptr);
    else if (is_balancer)
        porch_enter(doors->porch, &arrival);
    else
        admit(doors, &arrival);
}

static void on_starved(void *owner)
{
    Ticket *refused = gate_oldest(&((Door *)owner)->doors->crowd.gate, TICKET_REFUSED);
    if (refused) connection_cut_short(connection_of_ticket(refused));
}

static void free_if_done(Crowd *crowd)
{
    if (crowd->size > 0 || crowd->ends_at == NEVER) return;
    Doors *doors = CONTAINER_OF(crowd, Doors, crowd);
    ssh_door_close(&doors->ssh);
    http_contexts_free(&doors->web.contexts);
    free(doors);
}

static bool is_listening(int fd)
{
    int listens = 0;
    getsockopt(fd, SOL_SOCKET, SO_ACCEPTCONN, &listens, &(socklen_t){sizeof listens});
    return listens;
}

static bool open_door(Doors *doors, DoorKind kind, const Endpoint *endpoint, int fd, Error *error)
{
    if (fd >= 0 && !is_listening(fd))
        return error_set(error, "the inherited %s socket does not listen; it needs Accept=no",
                         DOOR_NAMES[kind]);
    if (fd < 0 && endpoint->ss_family == AF_UNSPEC) return true;
    if (fd < 0) fd = endpoint_listen(endpoint, DOOR_NAMES[kind], error);
    if (fd < 0) return false;

    Door *door = &doors->each[kind];
    *door = (Door){.doors = doors, .kind = kind, .endpoint = endpoint_of_socket(fd)};
    if (kind == DOOR_HTTP) doors->web.is_on_loopback = endpoint_is_loopback(&door->endpoint);
    ListenerEvents events = {.accepted = on_accepted, .starved = on_starved, .owner = door};
    door->listener = listener_open(doors->crowd.loop, fd, events, error);
    return door->listener != nullptr;
}

Doors *doors_open(const DoorsSetup *setup, Error *error)
{
    uint64_t salt = 0;
    Doors *doors = calloc(1, sizeof *doors);
    int status = doors ? uv_random(nullptr, nullptr, &salt, sizeof salt, 0, nullptr) : UV_ENOMEM;
    if (status != 0) {
        error_set(error, "cannot start listening: %s", uv_strerror(status));
        free(doors);
        return nullptr;
    }
    const Settings *settings = setup->settings;
    Crowd *crowd = &doors->crowd;
    crowd_init(crowd, setup->loop, settings, setup->counters, salt);
    crowd->lobby = setup->lobby;
    crowd->shrank = free_if_done;
    doors->ssh.rekey_bytes = setup->ssh_rekey_bytes;
    doors->web = web_door_site();
    doors->porch =
        porch_open(setup->loop, settings,
                   (PorchEvents){.arrived = admit, .refused = turn_away, .owner = doors});

    if ((doors->porch || error_set(error, "out of memory")) &&
        open_door(doors, DOOR_TELNET, &settings->telnet, setup->telnet_fd, error) &&
        open_door(doors, DOOR_SSH, &settings->ssh, setup->ssh_fd, error) &&
        open_door(doors, DOOR_HTTP, &settings->http, setup->http_fd, error) &&
        (!doors->each[DOOR_SSH].listener || ssh_door_open(&doors->ssh, settings, error)))
        return doors;
    doors_close(doors);
    return nullptr;
}

Endpoint doors_endpoint(const Doors *doors, DoorKind door)
{
    return doors->each[door].endpoint;
}

bool doors_are_replying(const Doors *doors)
{
    return crowd_is_replying(&doors->crowd);
}

void doors_close(Doors *doors)
{
    for (int kind = 0; kind < DOOR_COUNT; kind++)
        if (doors->each[kind].listener) listener_close(doors->each[kind].listener);
    if (doors->porch) porch_close(doors->porch);
    crowd_disperse(&doors->crowd);
    free_if_done(&doors->crowd);
}
