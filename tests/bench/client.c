#include "tests/bench/client.h"

#include <arpa/telnet.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/numbers.h"

#define TERMINAL_TYPE "xterm-256color"

enum { READ_BYTES = 65536, ROW_MAX = 512 };
enum { TELNET_DATA, TELNET_VERB, TELNET_OPTION, TELNET_SUB, TELNET_SUB_IAC };
enum { STEP_KEYS, STEP_LOGIN, STEP_CHANNEL, STEP_PTY, STEP_COMMAND, STEP_OPEN };

static void show(Client *client, const uint8_t *bytes, size_t count)
{
    mimic_feed(&client->mimic, bytes, count, clock_now(), &client->out);
    if (client->screen) screen_feed(client->screen, bytes, count);
}

static void hang_up(Client *client)
{
    client->gone = true;
    uv_poll_stop(&client->poll);
}

static void send_and_free(Client *client, Buffer *bytes)
{
    send(client->fd, bytes->bytes, bytes->size, 0);
    buffer_free(bytes);
}

static void send_message(Client *client, int opcode, const void *bytes, size_t count)
{
    Buffer frames = {};
    web_wire_append(&frames, opcode, bytes, count);
    send_and_free(client, &frames);
}

void client_send(Client *client, const void *bytes, size_t count)
{
    if (client->gone || !count) return;
    if (client->setup.raw || client->setup.door == DOOR_TELNET)
        send(client->fd, bytes, count, 0);
    else if (client->session && client->step == STEP_OPEN)
        ssh_channel_write(client->channel, bytes, (uint32_t)count);
    else if (client->wire.is_open && !client->setup.one_way)
        send_message(client, WEB_BINARY, bytes, count);
}

void client_press(Client *client, char key)
{
    client_send(client, &key, 1);
}

static void negotiate(Client *client, uint8_t option)
{
    bool known = option == TELOPT_ECHO || option == TELOPT_SGA || option == TELOPT_BINARY ||
                 option == TELOPT_NAWS || option == TELOPT_TTYPE;
    uint8_t answer = client->verb == DO ? (known ? WILL : WONT) : (known ? DO : DONT);
    if (client->verb == DO || client->verb == WILL)
        buffer_append(&client->out, (uint8_t[]){IAC, answer, option}, 3);
    if (client->verb == DO && option == TELOPT_NAWS) {
        uint16_t size[] = {htons(client->setup.cols), htons(client->setup.rows)};
        buffer_append(&client->out, (uint8_t[]){IAC, SB, option}, 3);
        buffer_append(&client->out, size, sizeof size);
        buffer_append(&client->out, (uint8_t[]){IAC, SE}, 2);
    }
}

static int read_telnet_command(Client *client, uint8_t byte)
{
    switch (client->step) {
    case TELNET_VERB:
        client->verb = byte;
        return byte == SB ? TELNET_SUB : byte >= WILL && byte <= DONT ? TELNET_OPTION : TELNET_DATA;
    case TELNET_OPTION:
        negotiate(client, byte);
        return TELNET_DATA;
    case TELNET_SUB:
        return byte == IAC ? TELNET_SUB_IAC : TELNET_SUB;
    default:
        /* The only subnegotiation that a server begins asks for the terminal's type. */
        buffer_printf(&client->out, "%c%c%c%c" TERMINAL_TYPE "%c%c", IAC, SB, TELOPT_TTYPE,
                      TELQUAL_IS, IAC, SE);
        return TELNET_DATA;
    }
}

static void take_telnet(Client *client, const uint8_t *at, const uint8_t *end)
{
    for (; at < end; at++) {
        if (client->step != TELNET_DATA) {
            client->step = read_telnet_command(client, *at);
            continue;
        }
        const uint8_t *command = memchr(at, IAC, (size_t)(end - at));
        show(client, at, (size_t)((command ? command : end) - at));
        if (!command) return;
        client->step = TELNET_VERB;
        at = command;
    }
}

static void take_web(Client *client, const uint8_t *at, const uint8_t *end)
{
    web_wire_skip_head(&client->wire, &at, end);
    if (client->setup.one_way) {
        show(client, at, (size_t)(end - at));
        return;
    }
    while (at < end) {
        WebPiece piece = web_wire_read(&client->wire, &at, end);
        if (piece.opcode == WEB_BINARY) show(client, piece.bytes, piece.count);
        if (piece.opcode == WEB_PING) send_message(client, WEB_PONG, piece.bytes, piece.count);
        if (piece.opcode == WEB_CLOSE) hang_up(client);
    }
}

static void read_socket(Client *client)
{
    static uint8_t bytes[READ_BYTES];
    ssize_t count = read(client->fd, bytes, sizeof bytes);
    if (count == 0 || (count < 0 && errno != EAGAIN)) hang_up(client);
    if (count <= 0 || client->setup.raw) return;
    (client->setup.door == DOOR_HTTP ? take_web : take_telnet)(client, bytes, bytes + count);
}

static int on_channel_data(ssh_session, ssh_channel, void *bytes, uint32_t count, int, void *owner)
{
    show(owner, bytes, count);
    return (int)count;
}

/* Returns SSH_OK, SSH_AGAIN or SSH_ERROR. */
static int take_ssh_step(Client *client)
{
    switch (client->step) {
    case STEP_KEYS:
        return ssh_connect(client->session);
    case STEP_LOGIN: {
        int result = ssh_userauth_none(client->session, nullptr);
        return result == SSH_AUTH_AGAIN     ? SSH_AGAIN
               : result == SSH_AUTH_SUCCESS ? SSH_OK
                                            : SSH_ERROR;
    }
    case STEP_CHANNEL:
        if (!client->channel) {
            client->channel = ssh_channel_new(client->session);
            ssh_set_channel_callbacks(client->channel, &client->callbacks);
            ssh_event_add_session(client->event, client->session);
        }
        return ssh_channel_open_session(client->channel);
    case STEP_PTY:
        return ssh_channel_request_pty_size(client->channel, TERMINAL_TYPE, client->setup.cols,
                                            client->setup.rows);
    default:
        return ssh_channel_request_exec(client->channel, client->setup.command);
    }
}

static void read_ssh(Client *client)
{
    int result = SSH_OK;
    if (client->channel) ssh_event_dopoll(client->event, 0);
    while (client->step < STEP_OPEN && (result = take_ssh_step(client)) == SSH_OK) client->step++;
    if (result == SSH_ERROR || ssh_get_status(client->session) & (SSH_CLOSED | SSH_CLOSED_ERROR) ||
        (client->step == STEP_OPEN && ssh_channel_is_closed(client->channel)))
        hang_up(client);
}

static void on_readable(uv_poll_t *poll, int status, int)
{
    Client *client = CONTAINER_OF(poll, Client, poll);
    if (status < 0)
        hang_up(client);
    else if (client->session)
        read_ssh(client);
    else
        read_socket(client);

    /* libssh may hand over more output, which needs more answers, while it writes. */
    while (client->out.size && (!client->session || client->step == STEP_OPEN)) {
        Buffer out = client->out;
        client->out = (Buffer){};
        client_send(client, out.bytes, out.size);
        buffer_free(&out);
    }
}

static void begin_ssh(Client *client)
{
    ssh_session session = client->session = ssh_new();
    client->event = ssh_event_new();
    client->callbacks =
        (struct ssh_channel_callbacks_struct){.size = sizeof client->callbacks,
                                              .userdata = client,
                                              .channel_data_function = on_channel_data};
    ssh_options_set(session, SSH_OPTIONS_PROCESS_CONFIG, &(bool){false});
    ssh_options_set(session, SSH_OPTIONS_HOST, "127.0.0.1");
    ssh_options_set(session, SSH_OPTIONS_USER, "bench");
    ssh_options_set(session, SSH_OPTIONS_KNOWNHOSTS, "/dev/null");
    /* OpenSSH's choice, and so most visitors'. */
    ssh_options_set(session, SSH_OPTIONS_CIPHERS_S_C, "chacha20-poly1305@openssh.com");
    ssh_options_set(session, SSH_OPTIONS_FD, &(socket_t){dup(client->fd)}); /* libssh closes it */
    ssh_set_blocking(session, 0);
    read_ssh(client);
}

static void begin_web(Client *client)
{
    const ClientSetup *setup = &client->setup;
    Buffer request = {};
    web_wire_request(&request, setup->command, setup->cols, setup->rows,
                     setup->one_way ? nullptr : TERMINAL_TYPE);
    send_and_free(client, &request);
}

Client *client_connect(ClientSetup setup)
{
    Client *client = rig_allocate(sizeof *client);
    *client =
        (Client){.setup = setup,
                 .mimic = {.kind = setup.terminal, .cols = setup.cols, .rows = setup.rows},
                 .connected_at = clock_now(),
                 .screen = setup.has_screen ? screen_create(setup.cols, setup.rows) : nullptr};
    client->fd = rig_connect(setup.port);
    client->gone = client->fd < 0;
    if (client->gone) return client;
    uv_poll_init(uv_default_loop(), &client->poll, client->fd);
    uv_poll_start(&client->poll, UV_READABLE, on_readable);
    if (setup.door == DOOR_SSH && !setup.raw) begin_ssh(client);
    if (setup.door == DOOR_HTTP && !setup.raw) begin_web(client);
    return client;
}

static void on_closed(uv_handle_t *poll)
{
    free(CONTAINER_OF(poll, Client, poll));
}

void client_destroy(Client *client)
{
    if (client->screen) screen_destroy(client->screen);
    client->screen = nullptr;
    if (client->fd >= 0) shutdown(client->fd, SHUT_RDWR);
    if (client->session) {
        if (client->channel) ssh_event_remove_session(client->event, client->session);
        ssh_event_free(client->event);
        ssh_free(client->session);
    }
    buffer_free(&client->out);
    if (client->fd < 0) {
        free(client);
        return;
    }
    uv_close((uv_handle_t *)&client->poll, on_closed);
    close(client->fd);
}

void client_stop_reading(Client *client)
{
    if (!client->gone) uv_poll_start(&client->poll, 0, on_readable);
}

double client_await_picture(Client *client, uint64_t patience)
{
    while (!client->mimic.first_picture_at)
        if (client->gone || !rig_turn(client->connected_at + patience)) return INFINITY;
    return (double)(client->mimic.first_picture_at - client->connected_at) / MILLISECOND;
}

void client_require_picture(Client *client)
{
    rig_require(!isinf(client_await_picture(client, MINUTE)), "no picture came");
}

const char *client_row(const Client *client, int row)
{
    static char text[ROW_MAX + 1];
    int cols = MIN(client->setup.cols, ROW_MAX);
    for (int col = 0; col < cols; col++) {
        uint32_t code = screen_cell(client->screen, col, row).code;
        text[col] = code < 0x7F ? (char)code : '.';
    }
    text[cols] = '\0';
    return text;
}

bool client_shows(const Client *client, const char *text)
{
    for (int row = 0; row < client->setup.rows; row++)
        if (strstr(client_row(client, row), text)) return true;
    return false;
}
