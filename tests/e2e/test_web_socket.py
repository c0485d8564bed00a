"""Visits over the web door's WebSocket."""

import signal
from socket import SHUT_WR

import pytest
import websocket

from harness import wait_for_rest, wait_until
from harness.scripted import ScriptedTelnet, connect, read_to_end
from harness.server import Server
from harness.web import WebTerminal, get, open_websocket, upgrade_request

ABNF = websocket.ABNF


@pytest.fixture
def visit(keep):
    return lambda server, **options: keep(WebTerminal(server.port("http"), **options))


def closing(terminal):
    terminal.wait_for_end()
    return terminal.closed


def test_a_visit_shows_a_scene_in_true_colour_and_ends_with_the_terminal_restored(serve, visit):
    server = serve(metrics=0)
    terminal = visit(server, seed="Two Words")
    terminal.wait_for_motion()
    assert terminal.showing == ["showing fly two words"]
    assert b"8;2;" in terminal.output
    assert server.metric('ttyscape_sessions{transport="http"') == 1
    terminal.type("q")
    terminal.assert_restored()
    assert terminal.closed == (1000, "Thanks for visiting.")
    assert server.metric('ttyscape_visits_total{transport="http"') == 1


def test_a_terminal_type_sets_the_colours(server, keep):
    socket = open_websocket(server.port("http"), scene="run", term="xterm-256color")
    keep(socket.sock)
    output = b"".join(socket.recv_data()[1] for _ in range(4))
    assert b"8;5;" in output and b"38;2;" not in output


def test_a_resize_repaints_and_a_new_seed_is_told(server, visit):
    terminal = visit(server, scene="RUN", seed=7, cols=60, rows=20)
    terminal.wait_for_picture()
    terminal.resize(100, 30)
    terminal.wait_for_picture(100, 30)
    terminal.type("n")
    terminal.wait_until(lambda: len(terminal.showing) == 2, "a second seed")
    assert terminal.showing[0] == "showing run 7" != terminal.showing[1]


def test_messages_may_come_in_fragments_and_pings_are_answered(server, keep):
    socket = keep(open_websocket(server.port("http"), scene="run"))
    socket.send_frame(ABNF.create_frame("resize 9", ABNF.OPCODE_TEXT, fin=0))
    socket.ping("there?")
    socket.send_frame(ABNF.create_frame("0x30", ABNF.OPCODE_CONT))
    wait_until(lambda: socket.recv_data(control_frame=True) == (ABNF.OPCODE_PONG, b"there?"),
               "a pong")
    wait_until(lambda: b"\x1b[30;" in socket.recv_data()[1], "a frame with 30 rows")


def test_a_still_picture_is_kept_alive_by_pings(serve, keep):
    socket = open_websocket(serve(stall_seconds=1).port("http"), scene="run", size="10x2")
    keep(socket.sock)
    for _ in range(2):
        wait_until(lambda: socket.recv_data(control_frame=True)[0] == ABNF.OPCODE_PING, "a ping")


@pytest.mark.parametrize("wishes, cause", [
    ({"scene": "\x1b[2Jnope"}, "there is no scene '?[2Jnope'"),
    ({"size": "big"}, "'big' is not a size"),
    ({"seed": "x" * 33}, "a seed is 1 to 32 characters long"),
])
def test_a_wrong_wish_is_a_close_reason(server, keep, wishes, cause):
    kind, data = keep(open_websocket(server.port("http"), **wishes)).recv_data()
    assert (kind, int.from_bytes(data[:2], "big")) == (ABNF.OPCODE_CLOSE, 1008)
    assert cause in data[2:].decode()


@pytest.mark.parametrize("message, kind, cause", [
    ("q", ABNF.OPCODE_TEXT, "resize COLSxROWS"),
    ("resize 70000x1", ABNF.OPCODE_TEXT, "resize COLSxROWS"),
    ("resize " + "0" * 30 + "1x1", ABNF.OPCODE_TEXT, "too long"),
    (b"\x1b[200~" + b"x" * 270_000, ABNF.OPCODE_BINARY, "too long"),
], ids=["key", "huge", "long text", "long binary"])
def test_a_wrong_message_ends_the_visit_with_its_cause(serve, visit, message, kind, cause):
    terminal = visit(serve(input_bytes_per_second=1_000_000), scene="snake")
    terminal.wait_for_frames()
    terminal.socket.send(message, kind)
    code, reason = closing(terminal)
    assert code == 1008 and cause in reason


@pytest.mark.parametrize("frame", [
    b"\x83\x80mask", b"\x80\x81mask!", b"\x89\xfe\x01\x00mask" + bytes(256),
], ids=["unknown kind", "stray continuation", "long ping"])
def test_a_broken_frame_ends_the_visit(server, keep, frame):
    socket = open_websocket(server.port("http"), scene="run")
    keep(socket.sock).sendall(frame)
    server.wait_for_log(r"ended \(gone: hung up\)")


@pytest.mark.parametrize("limit, cause", [
    ({"max_sessions": 1}, "full"),
    ({"max_per_address": 1}, "too many connections"),
    ({"connects_per_minute": 1}, "too often"),
])
def test_limits_are_shared_with_telnet_and_told_to_browsers_and_curl(serve, keep, visit, limit,
                                                                     cause):
    server = serve(**limit)
    keep(ScriptedTelnet(server)).wait_for_frames()
    code, reason = closing(visit(server))
    assert code == 1013 and cause in reason
    reply = get(server.port("http"), "/fly")
    assert reply.status == (503 if cause == "full" else 429)
    assert reply.body.decode() == reason + "\n"
    assert get(server.port("http"), "/", Accept="text/html").status == 200


@pytest.mark.parametrize("stops", [False, True])
def test_everyone_in_a_burst_of_refusals_is_told_why(serve, keep, stops):
    server = serve(max_sessions=1, max_per_address=0, metrics=0)
    keep(ScriptedTelnet(server)).wait_for_frames()
    callers = [keep(connect(server.port("http"))) for _ in range(100)]
    wait_until(lambda: server.metric("ttyscape_connections") > len(callers), "them to be accepted")
    with server.held():
        for caller in callers:
            caller.sendall(upgrade_request("/ws"))
        if stops:
            server.process.send_signal(signal.SIGINT)
    assert all(b"is full" in read_to_end(caller) for caller in callers)
    assert not stops or server.wait_for_exit() == 0


def test_a_draining_server_lets_a_game_go_on_and_refuses_the_rest(serve, visit):
    server = serve(drain_seconds=600)
    port = server.port("http")
    player = visit(server, scene="hop")
    player.wait_for_picture()
    player.type("d")
    player.wait_for_frames(3)
    server.process.send_signal(signal.SIGTERM)
    wait_until(lambda: get(port, "/healthz").status == 503, "a failing health check")
    code, reason = closing(visit(server))
    assert code == 1013 and "about to stop" in reason
    assert get(port, "/fly").status == 503
    server.process.send_signal(signal.SIGTERM)
    assert closing(player) == (1001, "The server is stopping.")
    assert server.wait_for_exit() == 0


def test_only_this_site_and_listed_ones_may_open_a_socket(serve):
    server = serve(http_origins="HTTPS://Friend.example:443/, http://other.example:81")
    port = server.port("http")

    def status(origin, **headers):
        try:
            open_websocket(port, origin=origin, headers=headers, scene="none").shutdown()
        except websocket.WebSocketBadStatusException as refusal:
            return refusal.status_code
        return 101

    for origin in (None, f"http://127.0.0.1:{port}", f"https://127.0.0.1:{port}",
                   "https://friend.example", "http://other.example:81"):
        assert status(origin) == 101, origin
    for origin in ("null", "http://127.0.0.1", "http://friend.example", "http://other.example",
                   "https://friend.example.evil.example", "https://play.example"):
        assert status(origin) == 403, origin
    assert status("https://play.example", **{"X-Forwarded-Host": "play.example"}) == 101
    server.wait_for_log("the page at https://play.example is another site's")


@pytest.mark.parametrize("origin", ["a.example", "https://a.example/play", "https://*.example",
                                    '"https://a.example"', "wss://a.example", "https://a.example;"])
def test_an_origin_that_no_page_could_have_is_an_error(tmp_path, keep, origin):
    server = keep(Server(tmp_path, http_origins=origin))
    assert server.wait_for_exit() != 0
    assert f"--http-origins: '{origin}' is not an origin" in server.log


def handshake(server, path="/ws", **headers):
    """The status that a browser's handshake gets."""
    with connect(server.port("http")) as connection:
        connection.sendall(upgrade_request(path, **headers))
        return int(connection.recv(len("HTTP/1.1 101")).split()[1])


@pytest.mark.parametrize("line_break", ["%0a", "%0D%0A", "%0d"])
def test_a_page_cannot_forge_a_header_through_the_url(server, line_break):
    for path in ("/ws{}X-Forwarded-Host:evil.example", "/ws?scene=run{}Host:evil.example"):
        assert handshake(server, path.format(line_break), Origin="http://evil.example") == 400


def test_a_name_that_is_pointed_at_the_loopback_door_is_another_sites(serve):
    server = serve(http_origins="http://listed.example:81")

    def status(host, **headers):
        return handshake(server, "/ws?scene=none", Host=host, Origin=f"http://{host}", **headers)

    for host in ("localhost:81", "LOCALHOST", "a.localhost:81", "127.0.0.1:81", "[::1]:81",
                 "listed.example:81"):
        assert status(host) == 101, host
    for host in ("evil.example:81", "localhost.evil.example", "127.0.0.1.example", "mylocalhost"):
        assert status(host) == 403, host
    assert status("play.example", X_Forwarded_For="192.0.2.1") == 101


def test_a_client_that_stops_reading_is_dropped(serve, keep):
    server = serve(stall_seconds=1, metrics=0)
    keep(open_websocket(server.port("http"), size="300x100", scene="run"))
    server.wait_for_log(r"ended \(gone")
    wait_until(lambda: server.metric("ttyscape_connections") == 0, "the connection to go")


def fill_a_socket(serve, keep):
    """Returns a server, a WebSocket that has not been read, and the bytes that it was sent."""
    server = serve(metrics=0, rate=100_000, stall_seconds=600)
    socket = open_websocket(server.port("http"), size="200x60")
    keep(socket.sock)
    wait_until(lambda: server.metric("ttyscape_sent_bytes_total") > 50_000, "frames")
    return server, socket, wait_for_rest(lambda: server.metric("ttyscape_sent_bytes_total"))


def test_frames_are_skipped_while_the_socket_is_full_and_flow_again_after(serve, keep):
    _, socket, sent = fill_a_socket(serve, keep)
    assert sent < 2_000_000
    received = 0
    while received < 2 * sent:
        received += len(socket.recv_data()[1])


def test_a_ping_that_met_a_full_socket_is_answered_once_there_is_room(serve, keep):
    server, socket, sent = fill_a_socket(serve, keep)
    socket.ping("there?")
    server.metric("ttyscape_connections")  # by when the loop has read it
    received = 0
    while (message := socket.recv_data(control_frame=True)) != (ABNF.OPCODE_PONG, b"there?"):
        received += len(message[1]) * (message[0] == ABNF.OPCODE_BINARY)
        assert received <= sent


def test_a_second_wrong_message_does_not_cut_off_the_cause_of_the_first(serve, keep):
    server, socket, _ = fill_a_socket(serve, keep)
    socket.send("q")
    server.wait_for_log(r"ended \(gone")
    socket.send("q")
    server.metric("ttyscape_connections")  # by when the loop has read it
    while (message := socket.recv_data())[0] != ABNF.OPCODE_CLOSE:
        pass
    assert b"resize COLSxROWS" in message[1]


def test_the_end_of_the_input_ends_a_visit_whose_socket_is_full(serve, keep):
    server, socket, _ = fill_a_socket(serve, keep)
    socket.sock.shutdown(SHUT_WR)
    server.wait_for_log(r"ended \(gone: hung up\)")


@pytest.mark.parametrize("leave", ["close", "shutdown"])
def test_a_client_that_leaves_frees_everything(server, leave):
    socket = open_websocket(server.port("http"), scene="run")
    socket.recv_data()
    busy = server.descriptors()
    getattr(socket, leave)()
    server.wait_for_log(r"ended \(gone: hung up\)")
    wait_until(lambda: server.descriptors() <= busy - 2, "its descriptors to close")
