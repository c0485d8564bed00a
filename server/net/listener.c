#include "server/net/listener.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "server/base/log.h"

enum {
    ACCEPTS_PER_TURN = 16, /* so that a flood cannot hold up frames */
    REST_MS = 100,
};

struct Listener {
    uv_poll_t poll;
    uv_timer_t rest;
    ListenerEvents events;
    int fd, open_handles;
    int spare_fd; /* given up to accept a visitor when there is no other */
};

static void on_ready(uv_poll_t *poll, int status, int events);

static bool hold_spare(Listener *listener)
{
    if (listener->spare_fd < 0) listener->spare_fd = fcntl(listener->fd, F_DUPFD_CLOEXEC, 0);
    return listener->spare_fd >= 0;
}

static void on_rested(uv_timer_t *timer)
{
    Listener *listener = timer->data;
    if (!hold_spare(listener)) listener->events.starved(listener->events.owner);
    uv_poll_start(&listener->poll, UV_READABLE, on_ready);
}

static void rest(Listener *listener, int cause)
{
    log_event(LOG_LEVEL_WARNING, "cannot accept connections: %s", strerror(cause));
    uv_poll_stop(&listener->poll);
    uv_timer_start(&listener->rest, on_rested, REST_MS, 0);
}

static int accept_from(const Listener *listener, Endpoint *peer)
{
    return accept4(listener->fd, (struct sockaddr *)peer, &(socklen_t){sizeof *peer},
                   SOCK_NONBLOCK | SOCK_CLOEXEC);
}

/* Returns 0, or the error number. */
static int accept_one(Listener *listener)
{
    if (!hold_spare(listener)) return errno;
    Endpoint peer = {};
    int fd = accept_from(listener, &peer);
    bool is_last = fd < 0 && errno == EMFILE;
    if (is_last) {
        close(listener->spare_fd);
        listener->spare_fd = -1;
        fd = accept_from(listener, &peer);
    }
    if (fd < 0) return errno;
    listener->events.accepted(listener->events.owner, fd, &peer, is_last);
    return 0;
}

static void on_ready(uv_poll_t *poll, int status, int)
{
    Listener *listener = poll->data;
    int cause = -status;
    for (int i = 0; i < ACCEPTS_PER_TURN && cause == 0; i++) cause = accept_one(listener);
    if (cause == EAGAIN) hold_spare(listener);
    if (cause != 0 && cause != EAGAIN && cause != ECONNABORTED) rest(listener, cause);
}

Listener *listener_open(uv_loop_t *loop, int fd, ListenerEvents events, Error *error)
{
    Listener *listener = calloc(1, sizeof *listener);
    int status = listener ? uv_poll_init_socket(loop, &listener->poll, fd) : UV_ENOMEM;
    if (status != 0) {
        error_set(error, "cannot watch a listening socket: %s", uv_strerror(status));
        free(listener);
        close(fd);
        return nullptr;
    }
    uv_timer_init(loop, &listener->rest);
    listener->poll.data = listener->rest.data = listener;
    listener->events = events;
    listener->fd = fd;
    listener->open_handles = 2;
    listener->spare_fd = -1;
    hold_spare(listener);
    uv_poll_start(&listener->poll, UV_READABLE, on_ready);
    return listener;
}

static void on_closed(uv_handle_t *handle)
{
    Listener *listener = handle->data;
    if (--listener->open_handles == 0) free(listener);
}

void listener_close(Listener *listener)
{
    uv_close((uv_handle_t *)&listener->poll, on_closed);
    uv_close((uv_handle_t *)&listener->rest, on_closed);
    close(listener->fd);
    if (listener->spare_fd >= 0) close(listener->spare_fd);
}
