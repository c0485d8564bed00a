#include "server/net/http_link.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/ioctl.h>

#define VHOST_NAME "ttyscape"

enum {
    /* A context finds a socket by searching all of its own, so each is given only a few. */
    SHELF_LINKS = 128,
    SHELF_OWN_DESCRIPTORS = 8, /* room for the context's own, whose number varies with its build */
    READ_SIZE = 2048,
    RESUME_COST = 256, /* bytes of the input budget, so that a pipeline cannot hold the loop */
    WRITE_SIZE_MAX = 1 << 24, /* above any frame, which so takes one system call */
};

struct HttpShelf {
    HttpShelf *next;
    struct lws_context *context;
    int links;
};

static int on_event(struct lws *wsi, enum lws_callback_reasons reason, void *, void *in,
                    size_t size)
{
    HttpLink *link = wsi ? lws_get_opaque_user_data(wsi) : nullptr;
    if (!link) return 0;
    if (reason != LWS_CALLBACK_WSI_DESTROY) return link->listener(link, reason, in, size) ? 0 : -1;
    link->wsi = nullptr;
    link->shelf->links--;
    return 0;
}

static struct lws_context *create_context(void)
{
    /* Only a protocol with data of its own is told when the library begins to close. */
    static const struct lws_protocols PROTOCOLS[] = {{.name = "ttyscape",
                                                      .callback = on_event,
                                                      .per_session_data_size = 1,
                                                      .rx_buffer_size = READ_SIZE,
                                                      .tx_packet_size = WRITE_SIZE_MAX},
                                                     {}};
    lws_set_log_level(0, nullptr); /* it would write to standard error by itself, and block */
    return lws_create_context(&(struct lws_context_creation_info){
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .vhost_name = VHOST_NAME,
        .protocols = PROTOCOLS,
        .fd_limit_per_thread = SHELF_LINKS + SHELF_OWN_DESCRIPTORS,
        .pt_serv_buf_size = READ_SIZE,
        .max_http_header_data = HTTP_HEAD_ROOM,
        .max_http_header_pool = SHELF_LINKS,
        .uid = -1,
        .gid = -1,
    });
}

static HttpShelf *find_room(HttpContexts *contexts)
{
    for (HttpShelf *shelf = contexts->shelves; shelf; shelf = shelf->next)
        if (shelf->links < SHELF_LINKS) return shelf;
    HttpShelf *shelf = malloc(sizeof *shelf);
    struct lws_context *context = shelf ? create_context() : nullptr;
    if (!context) {
        free(shelf);
        return nullptr;
    }
    *shelf = (HttpShelf){.next = contexts->shelves, .context = context};
    return contexts->shelves = shelf;
}

bool http_contexts_prepare(HttpContexts *contexts)
{
    return find_room(contexts);
}

bool http_link_open(HttpLink *link, HttpContexts *contexts, int fd, HttpListener *listener)
{
    link->contexts = contexts;
    link->listener = listener;
    link->shelf = find_room(contexts);
    link->fd = link->shelf ? fcntl(fd, F_DUPFD_CLOEXEC, 0) : -1;
    if (link->fd < 0) return false;
    /* The context's first may be one of the library's own. */
    struct lws_vhost *vhost = lws_get_vhost_by_name(link->shelf->context, VHOST_NAME);
    link->wsi = lws_adopt_socket_vhost(vhost, link->fd); /* closes it on failure */
    if (!link->wsi) return false;
    lws_set_opaque_user_data(link->wsi, link);
    link->shelf->links++;
    return true;
}

static void report(HttpLink *link, short event)
{
    struct lws_pollfd ready = {.fd = link->fd, .events = event, .revents = event};
    if (link->wsi) lws_service_fd(link->shelf->context, &ready);
}

size_t http_link_read(HttpLink *link)
{
    int waiting = 0;
    ioctl(link->connection.fd, FIONREAD, &waiting);
    size_t count = (size_t)MIN(waiting, READ_SIZE);
    connection_charge(&link->connection, count, count);
    report(link, POLLIN);
    return count;
}

void http_link_resume(HttpLink *link)
{
    connection_charge(&link->connection, RESUME_COST, RESUME_COST);
    report(link, POLLOUT); /* which it waits for between requests */
    report(link, POLLIN);
}

/* A turn that finishes a message sends nothing else, so a pong would have to wait. */
void http_link_flush(HttpLink *link)
{
    if (link->wsi && lws_partial_buffered(link->wsi)) report(link, POLLOUT);
    report(link, POLLOUT);
}

static void remove_shelf(HttpShelf **place)
{
    HttpShelf *shelf = *place;
    *place = shelf->next;
    lws_context_destroy(shelf->context);
    free(shelf);
}

/* Empty shelves go while the others have room for half a shelf's links. */
static void remove_spare_shelves(HttpContexts *contexts)
{
    int room = 0;
    for (const HttpShelf *shelf = contexts->shelves; shelf; shelf = shelf->next)
        room += SHELF_LINKS - shelf->links;
    for (HttpShelf **place = &contexts->shelves; *place && room >= SHELF_LINKS * 3 / 2;) {
        if ((*place)->links) {
            place = &(*place)->next;
        } else {
            remove_shelf(place);
            room -= SHELF_LINKS;
        }
    }
}

/* Told of a hang-up, the library neither writes to the socket nor shuts it down. It may put off
 * closing for the sake of input that it holds, and then has to be hurried. */
void http_link_close(HttpLink *link)
{
    report(link, LWS_POLLHUP);
    if (link->wsi) lws_set_timeout(link->wsi, PENDING_TIMEOUT_CLOSE_ACK, LWS_TO_KILL_SYNC);
    remove_spare_shelves(link->contexts);
}

void http_contexts_free(HttpContexts *contexts)
{
    while (contexts->shelves) remove_shelf(&contexts->shelves);
    buffer_free(&contexts->message);
}
