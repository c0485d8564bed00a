"""The web door's files, scores, limits and proxies."""

import gzip
import json
import re
import signal
import socket
import time

import pytest

from harness import HOST, PATIENCE, wait_for_rest, wait_until
from harness.scripted import connect, read_to_end
from harness.web import WebTerminal, fetch, get, http_connection, open_websocket, upgrade_request
from test_drain import drain

BROWSER = {"Accept": "text/html,application/xhtml+xml,*/*;q=0.8"}
POST = b"POST / HTTP/1.1\r\nContent-Length: 2\r\n\r\nhi"


@pytest.fixture
def port(server):
    return server.port("http")


def ask(port, request):
    """Returns all that the server says before it closes."""
    with connect(port) as connection:
        connection.sendall(request)
        return read_to_end(connection)


def statuses(wire):
    return [int(status) for status in re.findall(rb"HTTP/1\.1 (\d+) ", wire)]


def settled_descriptors(server, keep):
    """Their count once the library has its own, with no connection about to close."""
    fetch(keep(http_connection(server.port("http"))), "/healthz")
    return server.descriptors()


def test_a_browser_gets_the_page_at_any_scene_with_security_headers(port):
    page = get(port, "/", **BROWSER)
    assert page.headers["Content-Type"].startswith("text/html")
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]
    assert page.headers["X-Content-Type-Options"] == "nosniff"
    assert "Accept" in page.headers["Vary"].split(", ")
    assert get(port, "/Run?seed=a+b", **BROWSER).body == page.body


def test_files_are_compressed_for_those_who_ask_and_sent_only_once(port, keep):
    connection = keep(http_connection(port))
    plain = fetch(connection, "/console.js", Accept_Encoding="br, gzip;q=0")
    first_socket = connection.sock
    packed = fetch(connection, "/console.js", Accept_Encoding="br, gzip")
    assert gzip.decompress(packed.body) == plain.body
    again = fetch(connection, "/console.js", If_None_Match=plain.headers["ETag"])
    assert (again.status, again.body) == (304, b"")
    head = fetch(connection, "/console.js", "HEAD")
    assert int(head.headers["Content-Length"]) == len(plain.body)
    assert fetch(connection, "/healthz").body == b"ok\n"
    assert connection.sock is first_socket


def pipeline(port, paths, last=POST):
    """A connection that has asked for all of these, and has little room for the replies."""
    connection = socket.socket()
    connection.settimeout(PATIENCE)
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.connect((HOST, port))
    connection.sendall("".join(map("GET {} HTTP/1.1\r\n\r\n".format, paths)).encode() + last)
    return connection


def test_pipelined_requests_are_answered_in_order_however_slowly_they_are_read(port, keep):
    script = get(port, "/console.js").body
    wire = read_to_end(keep(pipeline(port, ["/console.js", "/scores.json", "/nothing"] * 40)))
    assert statuses(wire) == [200, 200, 404] * 40 + [405]
    assert wire.count(script) == 40


@pytest.mark.parametrize("last, ending", [
    (POST, b"only GET and HEAD work here\n"), (b"GET /%zz HTTP/1.1\r\n\r\n", b"</html>"),
    (upgrade_request("/ws?scene=none"), b"Sec-WebSocket-Accept")],
    ids=["ours", "the library's", "an upgrade"])
def test_the_last_reply_is_not_lost_in_a_full_socket(serve, keep, last, ending):
    """Some count of replies before it fills the socket just as it is due."""
    port = serve(max_per_address=0).port("http")
    callers = [keep(pipeline(port, ["/nothing"] * count, last)) for count in range(100)]
    wait_for_rest(lambda: [len(caller.recv(65536, socket.MSG_PEEK)) for caller in callers])
    for count, caller in enumerate(callers):
        wire = b""
        while ending not in wire and (more := caller.recv(65536)):
            wire += more
        assert statuses(wire).count(404) == count and ending in wire


def test_a_drain_waits_for_a_file_that_is_on_its_way(serve, keep):
    server = serve(drain_seconds=600)
    script = get(server.port("http"), "/assets/xterm.js").body
    caller = keep(pipeline(server.port("http"), ["/assets/xterm.js"], b""))
    caller.recv(1, socket.MSG_PEEK)
    drain(server)
    wait_for_rest(lambda: server.log, looks=30)
    assert read_to_end(caller).endswith(script)
    assert server.wait_for_exit() == 0


def test_a_drain_waits_for_scores_that_were_asked_for(serve, keep):
    server = serve(drain_seconds=600)
    connection = keep(http_connection(server.port("http")))
    fetch(connection, "/healthz")
    server.descriptors()  # by when the store is open
    with server.held():
        connection.request("GET", "/scores.json")
        server.process.terminate()
    assert connection.getresponse().status == 200
    assert server.wait_for_exit() == 0


def test_a_wrong_request_gets_one_line_that_names_the_cause(port):
    for path, status, cause in [
            ("/flu", 404, "there is no scene 'flu'; the scenes are fly, "),
            ("/%1b%5b2J<b>%ff", 404, "'?[2J<b>?'"),
            ("/../../etc/passwd", 404, "there is no scene"),
            ("/assets/%2e%2e/%2e%2e/etc/passwd", 404, "there is no scene"),
            ("/fly?size=120", 400, "'120' is not a size; write it like 120x40"),
            ("/fly?size=0x0", 400, "out of range; use 1x1 to 1000x500"),
            ("/fly?size=99999999999999999999x1", 400, "out of range"),
            ("/fly?seed=caf%c3%a9", 400, "a seed is made of ASCII"),
            ("/fly?fps=0", 400, "fps: 0 is out of range; use 1 to 120"),
            ("/fly?colors=8", 400, "colors: '8' is not one of none, 16, 256, true"),
            ("/fly?glyphs=dots", 400, "glyphs: 'dots' is not one of ascii, "),
            ("/fly?seed=a%0Ab", 400, "the URL has a line break in it"),
            ("/ws", 400, "this is a WebSocket"),
            ("/fly?x=" + "y" * 2048, 414, "2048 bytes")]:
        reply = get(port, path)
        assert (reply.status, reply.headers["Content-Type"][:10]) == (status, "text/plain"), path
        assert re.fullmatch(r"[ -~]+\n", reply.body.decode()) and cause in reply.body.decode()


def test_headers_are_bounded_and_bodies_refused(port):
    assert get(port, "/healthz", Cookie="x" * 15_000).status == 200
    for request, status in [
            (b"GET / HTTP/1.1\r\nCookie: " + b"x" * 100_000 + b"\r\n\r\n", 431),
            (b"GET /" + b"x" * 100_000 + b" HTTP/1.1\r\n\r\n", 431),
            (b"POST / HTTP/1.1\r\nContent-Length: 9000\r\n\r\n" + b"x" * 9000, 405),
            (b"OPTIONS / HTTP/1.1\r\n\r\n", 405),
            (b"GET / HTTP/1.1\r\nContent-Length: 05\r\n\r\n", 400),
            (b"GET / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n", 400)]:
        assert statuses(ask(port, request)) == [status], request[:40]


def test_what_is_no_request_is_dropped_and_leaves_nothing(server, port, keep):
    before = settled_descriptors(server, keep)
    for junk in (bytes(range(256)), b"CONNECT test HTTP/1.1\r\n\r\n", b"GET /%zz HTTP/1.1\r\n\r\n",
                 b"GET / HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: other\r\n\r\n",
                 b"GET / HTTP/1.1\r\nUpgrade: other\r\n\r\n",
                 b"GET / HTTP/1.1\r\nContent-Length: -1\r\n\r\n",
                 b"GET /?" + b"a&" * 500 + b" HTTP/1.1\r\n\r\n"):
        assert 200 not in statuses(ask(port, junk)), junk[:40]
    ask(port, b"GET /healthz HTTP/1.1\r\n\r\nGET / HTTP/1.1\r\nUpgrade: other\r\n\r\n")
    wait_until(lambda: server.descriptors() <= before, "the connections to close")


def test_a_slow_request_is_told_so_and_an_idle_connection_is_just_closed(serve, keep):
    server = serve(handshake_seconds=4, metrics=0)
    idle, slow = (keep(connect(server.port("http"))) for _ in range(2))
    slow.sendall(b"GET /healthz HTTP/1.1\r\n\r\nGET")
    assert statuses(slow.recv(4096)) == [200]
    slow.sendall(b" /hea")
    assert statuses(read_to_end(slow)) == [408]
    assert read_to_end(idle) == b""
    assert server.metric("ttyscape_refusals_total") == 1


def test_a_handshake_that_the_library_turns_down_may_come_at_the_deadline(serve, keep):
    port = serve(handshake_seconds=1, max_per_address=0).port("http")
    callers = []
    for step in range(40):
        callers.append((keep(connect(port)), time.monotonic() + 1 + step / 10_000))
        time.sleep(0.01)
    for caller, due in callers:
        time.sleep(max(due - time.monotonic(), 0))
        caller.sendall(upgrade_request("/ws", Sec_WebSocket_Key="A" * 200))
    wait_until(lambda: get(port, "/healthz").status == 200, "a healthy server")


def test_a_class_of_thirty_behind_one_address_all_get_in(serve, keep):
    port = serve(fps=1).port("http")
    for _ in range(30):
        for _ in range(6):
            connection = keep(http_connection(port))
            assert [fetch(connection, "/console").status for _ in range(2)] == [200, 200]
        pupil = open_websocket(port, scene="snake", size="40x12")
        keep(pupil.sock)
        assert pupil.recv_data()[0] == 2


def test_one_address_has_a_limit_on_idle_connections_and_on_requests(serve, keep):
    port = serve(max_per_address=1, connects_per_minute=2).port("http")
    for _ in range(8):
        keep(connect(port))
    reply = get(port, "/healthz")
    assert reply.status == 429 and b"too many connections" in reply.body
    connection = keep(http_connection(port, source="127.0.0.2"))
    served = 0
    while (reply := fetch(connection, "/healthz")).status == 200:
        served += 1
    assert served >= 31 and reply.status == 429 and b"too often" in reply.body


def test_large_files_count_as_many_requests(serve, keep):
    connection = keep(http_connection(serve(connects_per_minute=2).port("http")))
    sizes = []
    while (reply := fetch(connection, "/assets/xterm.js")).status == 200:
        sizes.append(len(reply.body))
    assert reply.status == 429 and len(sizes) > 1
    assert sum(sizes) < 2 * 32 * 16384


def test_a_proxys_visitors_do_not_share_its_connections_input_budget(serve, keep):
    server = serve(forwarded_from="127.0.0.1", input_bytes_per_second=1024)
    connection = keep(http_connection(server.port("http")))
    statuses_seen = []

    def has_served_many():
        statuses_seen.append(fetch(connection, "/healthz", Cookie="x" * 12_000).status)
        return len(statuses_seen) == 50  # which one budget would take five minutes over

    wait_until(has_served_many, "fifty replies")
    assert set(statuses_seen) == {200}


def test_a_connection_that_ends_with_requests_unanswered_leaves_nothing(server, port, keep):
    before = settled_descriptors(server, keep)
    for first in (b"GET /healthz HTTP/1.0\r\n\r\n", b"GET /run HTTP/1.1\r\n\r\n"):
        with connect(port) as connection:
            connection.sendall(first + b"GET /healthz HTTP/1.1\r\n\r\n")
            assert statuses(connection.recv(100)) == [200]
    wait_until(lambda: server.descriptors() <= before, "the connections to close")


def test_a_rush_of_connections_leaves_nothing(serve, keep):
    server = serve(max_per_address=0)
    before = settled_descriptors(server, keep)
    rush = [keep(http_connection(server.port("http"))) for _ in range(300)]
    assert all(fetch(connection, "/healthz").status == 200 for connection in rush)
    for connection in rush:
        connection.close()
    wait_until(lambda: server.descriptors() <= before, "the connections to close")
    assert get(server.port("http"), "/healthz").status == 200


def test_idle_connections_make_way_for_new_ones(serve, keep):
    port = serve(max_handshakes=1).port("http")
    idlers = [keep(connect(port)) for _ in range(4)]
    assert get(port, "/healthz").status == 200
    assert read_to_end(idlers[0]) == b""


def test_limits_count_the_visitor_that_a_listed_proxy_names(serve, keep):
    server = serve(max_per_address=1, connects_per_minute=3, forwarded_from="127.0.0.1, 10.0.0.0/8")
    port = server.port("http")

    def visit(*hops, **options):
        headers = [f"X-Forwarded-For: {hop}" for hop in hops]
        terminal = keep(WebTerminal(port, scene="snake", headers=headers, **options))
        terminal.wait_until(lambda: terminal.frames or terminal.closed, "an answer")
        return not terminal.closed

    assert visit("192.0.2.1") and visit("192.0.2.1, 2001:db8::1, 10.1.1.1")
    assert not visit("192.0.2.9", "192.0.2.1:5000, 10.1.1.1")
    assert visit() and visit("192.0.2.1, unknown")
    assert visit("192.0.2.7", source="127.0.0.2") and not visit("192.0.2.8", source="127.0.0.2")
    server.wait_for_log("refused http 127.0.0.2")
    assert re.findall(r"began: http from (\S+),", server.log) == [
        "192.0.2.1", "2001:db8::1", "127.0.0.1", "127.0.0.1", "127.0.0.2"]

    shared = keep(http_connection(port))
    for number in range(100):
        assert fetch(shared, "/healthz", X_Forwarded_For=f"198.51.100.{number}").status == 200
    assert fetch(shared, "/snake", X_Forwarded_For="192.0.2.1").status == 429


def test_scores_are_json_for_every_game(port):
    reply = get(port, "/scores.json")
    assert reply.headers["Content-Type"] == "application/json"
    assert json.loads(reply.body)["run"] == json.loads(reply.body)["snake"] == {
        "today": [], "all_time": []}


def test_scores_are_unavailable_while_the_store_is_and_come_back(serve, postgres):
    port = serve(store=postgres.url, max_per_address=0).port("http")
    wait_until(lambda: get(port, "/scores.json").status == 200, "the scores")
    postgres.stop()
    wait_until(lambda: get(port, "/scores.json").status == 503, "the scores to fail")
    assert get(port, "/scores.json").body == b"the scores cannot be read just now\n"
    postgres.start()
    wait_until(lambda: get(port, "/scores.json").status == 200, "the scores to come back")


def test_it_stops_cleanly_with_connections_in_every_state(server, port, keep):
    upgrade = upgrade_request("/ws?scene={}").decode()
    callers = []
    for opening in ("", "GET /hea", "GET /healthz HTTP/1.1\r\n\r\n", "GET /x HTTP/1.0\r\n\r\n",
                    "GET /console.js HTTP/1.1\r\n\r\n" * 500, "GET /run HTTP/1.1\r\n\r\n",
                    upgrade.format("run"), upgrade.format("none"), upgrade.format("run") + "\x02",
                    "GET /healthz HTTP/1.1\r\n\r\n" + upgrade.format("hop")):
        callers.append(keep(connect(port)))
        callers[-1].sendall(opening.encode())
    visitor = keep(WebTerminal(port, scene="run"))
    visitor.wait_for_frames(2)
    keep(connect(port)).sendall(b"GET /scores.json HTTP/1.1\r\n\r\n")
    server.process.send_signal(signal.SIGINT)
    visitor.assert_restored()
    for caller in callers:
        caller.close()
    assert server.wait_for_exit() == 0
    assert visitor.closed[0] == 1001
    assert "not waiting" not in server.log and "error" not in server.log
