#include "server/net/local.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "common/base/buffer.h"
#include "common/base/numbers.h"
#include "server/net/variables.h"

enum { READ_SIZE = 1024, GOODBYE_MS = 2000 };

typedef struct {
    Transport transport;
    int fd, watched, open_handles;
    struct termios cooked;
    uv_poll_t poll;
    uv_signal_t resizes;
    uv_timer_t ending;
    Buffer output;
    bool closing, ended;
} Local;

static void on_ready(uv_poll_t *poll, int status, int events);

static void on_closed(uv_handle_t *handle)
{
    Local *local = handle->data;
    if (--local->open_handles > 0) return;
    buffer_free(&local->output);
    free(local);
}

static void end(Local *local, const char *reason)
{
    local->ended = true;
    tcsetattr(local->fd, TCSANOW, &local->cooked);
    uv_close((uv_handle_t *)&local->poll, on_closed);
    uv_close((uv_handle_t *)&local->resizes, on_closed);
    uv_close((uv_handle_t *)&local->ending, on_closed);
    close(local->fd);
    if (!local->closing) local->transport.events->gone(local->transport.owner, reason);
}

static void on_ending(uv_timer_t *timer)
{
    end(timer->data, "out of memory");
}

static void watch(Local *local)
{
    int events = (local->closing ? 0 : UV_READABLE) | (local->output.size ? UV_WRITABLE : 0);
    if (events != local->watched) uv_poll_start(&local->poll, events, on_ready);
    local->watched = events;
}

/* Returns whether the terminal is still there. */
static bool read_keys(Local *local)
{
    uint8_t bytes[READ_SIZE];
    ssize_t count = read(local->fd, bytes, sizeof bytes);
    if (count <= 0) return count < 0 && errno == EAGAIN;
    local->transport.events->input(local->transport.owner, bytes, (size_t)count);
    return true;
}

static bool flush(Local *local)
{
    ssize_t sent = write(local->fd, local->output.bytes, local->output.size);
    if (sent < 0) return errno == EAGAIN;
    buffer_consume(&local->output, (size_t)sent);
    if (local->output.size == 0 && !local->closing)
        local->transport.events->room(local->transport.owner);
    return true;
}

static void on_ready(uv_poll_t *poll, int status, int events)
{
    Local *local = poll->data;
    bool alive = status == 0;
    if (alive && events & UV_READABLE && !local->closing) alive = read_keys(local);
    if (alive && events & UV_WRITABLE) alive = flush(local);
    if (!alive || (local->closing && local->output.size == 0))
        end(local, "hung up");
    else
        watch(local);
}

static struct winsize size_of(int fd)
{
    struct winsize size = {};
    ioctl(fd, TIOCGWINSZ, &size);
    return size;
}

static void on_resized(uv_signal_t *signal, int)
{
    Local *local = signal->data;
    struct winsize size = size_of(local->fd);
    if (!local->closing)
        local->transport.events->resized(local->transport.owner, size.ws_col, size.ws_row);
}

/* A write that fails leaves its bytes queued, and so fails again in flush. */
static void local_write(Transport *transport, const uint8_t *bytes, size_t count)
{
    Local *local = (Local *)transport;
    if (local->ended || count == 0) return;
    ssize_t sent = local->output.size ? 0 : write(local->fd, bytes, count);
    size_t taken = (size_t)MAX(sent, 0);
    buffer_append(&local->output, bytes + taken, count - taken);
    if (local->output.failed) uv_timer_start(&local->ending, on_ending, 0, 0);
    watch(local);
}

static bool local_has_room(const Transport *transport)
{
    return ((const Local *)transport)->output.size == 0;
}

static void local_close(Transport *transport, int)
{
    Local *local = (Local *)transport;
    if (local->ended) return;
    local->closing = true;
    uv_timer_start(&local->ending, on_ending, local->output.size ? GOODBYE_MS : 0, 0);
    watch(local);
}

/* A description of its own, so that the shell's descriptors never turn non-blocking. */
static int open_terminal(struct termios *cooked, Error *error)
{
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO)) {
        error_set(error, "play needs a terminal for input and output; render writes to files");
        return -1;
    }
    int fd = open("/dev/tty", O_RDWR | O_NONBLOCK | O_CLOEXEC);
    if (fd >= 0 && tcgetattr(fd, cooked) == 0) return fd;
    error_set(error, "cannot open the terminal /dev/tty: %s", strerror(errno));
    if (fd >= 0) close(fd);
    return -1;
}

Transport *local_open(uv_loop_t *loop, Visit *visit, Error *error)
{
    static const TransportOps OPS = {
        .write = local_write, .has_room = local_has_room, .close = local_close};
    struct termios modes;
    int fd = open_terminal(&modes, error);
    if (fd < 0) return nullptr;
    Local *local = calloc(1, sizeof *local);
    int status = local ? uv_poll_init(loop, &local->poll, fd) : UV_ENOMEM;
    if (status != 0) {
        error_set(error, "cannot watch the terminal: %s", uv_strerror(status));
        free(local);
        close(fd);
        return nullptr;
    }
    uv_signal_init(loop, &local->resizes);
    uv_timer_init(loop, &local->ending);
    local->poll.data = local->resizes.data = local->ending.data = local;
    local->transport.ops = &OPS;
    local->fd = fd;
    local->open_handles = 3;
    local->cooked = modes;
    cfmakeraw(&modes);
    tcsetattr(fd, TCSANOW, &modes);
    uv_signal_start(&local->resizes, on_resized, SIGWINCH);
    watch(local);

    struct winsize size = size_of(fd);
    *visit = (Visit){.door = DOOR_LOCAL,
                     .address = "-",
                     .cols = size.ws_col,
                     .rows = size.ws_row,
                     .hints = {.interactive = true, .sends_resizes = true},
                     .has_terminal = true};
    variables_apply_own(&visit->hints);
    return &local->transport;
}
