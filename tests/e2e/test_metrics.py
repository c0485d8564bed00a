"""/metrics and /healthz."""

import contextlib
import re
import time

import pytest

from harness import TOP, wait_until
from harness.scripted import ScriptedTelnet, connect, read_to_end


@pytest.fixture
def server(serve):
    return serve(metrics=0, max_sessions=2)


def ask(server, request):
    """Returns all that the server says before it closes."""
    with contextlib.closing(connect(server.port("metrics"))) as connection:
        with contextlib.suppress(ConnectionError):
            connection.sendall(request)
            return read_to_end(connection).decode(errors="replace")
    return ""


def get(server, path, method="GET"):
    return ask(server, f"{method} {path} HTTP/1.1\r\nHost: test\r\n\r\n".encode())


@pytest.mark.parametrize("method, path, status, body", [
    ("GET", "/healthz", 200, "ok\n"),
    ("GET", "/healthz?from=probe", 200, "ok\n"),
    ("HEAD", "/healthz", 200, ""),
    ("GET", "/", 404, "try /metrics or /healthz\n"),
    ("POST", "/metrics", 405, "only GET and HEAD work here\n"),
])
def test_paths_and_methods(server, method, path, status, body):
    head, rest = get(server, path, method).split("\r\n\r\n")
    assert (int(head.split()[1]), rest) == (status, body)


def test_the_page_is_well_formed_and_documented(server):
    body = get(server, "/metrics").split("\r\n\r\n")[1]
    types = dict(re.findall(r"^# TYPE (\w+) (counter|gauge|histogram)$", body, re.MULTILINE))
    samples = [line for line in body.splitlines() if not line.startswith("#")]
    for sample in samples:
        name = re.fullmatch(r'(\w+)(\{(\w+="[^"]+",?)+\})? [\d.e+-]+', sample)[1]
        assert name in types or types[re.sub("_(bucket|sum|count)$", "", name)] == "histogram"
    assert len({sample.split()[0] for sample in samples}) == len(samples)
    page = (TOP / "docs/operating.md").read_text()
    assert set(re.findall(r"`((?:ttyscape|process)_\w+)`", page)) == set(types)


def test_visits_frames_and_refusals_are_counted(server, clients, keep):
    flier, runner = clients.telnet(server), clients.ssh(server, user="run")
    flier.wait_for_frames(5)
    runner.wait_for_frames(5)
    keep(ScriptedTelnet(server)).wait_for_text("full")
    assert server.metric('ttyscape_sessions{transport="telnet",scene="fly"}') == 1
    assert server.metric('ttyscape_sessions{transport="ssh",scene="run"}') == 1
    assert server.metric('ttyscape_refusals_total{reason="full"}') == 1
    assert server.metric("ttyscape_frames_sent_total") >= 10
    assert server.metric('ttyscape_frame_seconds_bucket{le="+Inf"}') >= 10
    assert server.metric("ttyscape_sent_bytes_total") > 1000

    for visitor in flier, runner:
        visitor.type("\x03")
    wait_until(lambda: server.metric("ttyscape_connections") == 0, "the visitors to leave")
    wait_until(lambda: server.metric("ttyscape_sessions") == 0, "their sessions to end")
    assert server.metric("ttyscape_visits_total") == 2


def test_the_process_is_measured(server):
    assert server.metric("process_resident_memory_bytes") > 1e6
    assert server.metric("process_cpu_seconds_total") > 0
    # The question itself takes two descriptors.
    wait_until(lambda: server.metric("process_open_fds") == server.descriptors() + 2,
               "the count of descriptors to agree")


def test_a_held_loop_shows_as_lag(server):
    def late():
        within = server.metric('ttyscape_loop_lag_seconds_bucket{le="0.25"}')
        return server.metric("ttyscape_loop_lag_seconds_sum") > 0.4 and within > 0

    with server.held():
        time.sleep(0.6)
    wait_until(late, "the pause to show")


def test_bad_requests_and_idle_connections_are_dropped(server, keep):
    get(server, "/healthz")
    before = server.descriptors()
    upgrade = "GET / HTTP/1.1\r\nHost: test\r\nConnection: Upgrade\r\nUpgrade: {}\r\n\r\n"
    for request in (b"GET /healthz HTTP/1.1\r\nCookie: " + b"x" * 100_000 + b"\r\n\r\n",
                    bytes(range(256)), upgrade.format("websocket").encode(),
                    upgrade.format("h2c").encode()):
        assert not re.match(r"HTTP/1\.. [12]", ask(server, request))

    idlers = [keep(connect(server.port("metrics"))) for _ in range(100)]
    idlers[-1].sendall(b"GET /met")
    idlers[-2].sendall(b"CONNECT test HTTP/1.1\r\n\r\n")
    assert get(server, "/healthz").endswith("ok\n")
    assert server.descriptors() <= before + 2 * 17
    wait_until(lambda: server.descriptors() <= before, "the idle connections to be dropped")


def test_a_server_with_no_descriptors_left_is_still_measured(serve, keep):
    server = serve(metrics=0, max_per_address=0, wrapper=["prlimit", "--nofile=60"])
    for _ in range(60):
        keep(connect(server.port("ssh")))
    server.wait_for_log("out of file descriptors")
    assert server.metric('ttyscape_refusals_total{reason="resources"}') > 0
