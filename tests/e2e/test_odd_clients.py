"""The kinds of input that have broken other terminal services."""

import re
import socket

import pytest

from harness import wait_until
from harness.scripted import (
    DO, DONT, ECHO, IAC, IP, NAWS, SGA, TIMING_MARK, WILL, WONT, ScriptedSsh, ScriptedTelnet,
    SshLink, connect, subnegotiation, telnet_answers, window_size)
from harness.terminal import FRAME_END

KEY_HELP = "link figures"
NEW_ENVIRON = b"\x27"


@pytest.fixture
def telnet(server, keep):
    return lambda *opening, **terminal: keep(ScriptedTelnet(server, *opening, **terminal))


@pytest.fixture
def ssh(server, keep):
    return lambda user="fly", **options: keep(ScriptedSsh(SshLink(server, user), **options))


def assert_keys_still_work(client):
    """Also shows that nothing sent before was taken for a q."""
    def pressed():
        client.wait_for_frames(10)
        if KEY_HELP not in client.screen.text():
            client.type("?")  # One that closely follows a paste counts as a part of it.
            return False
        return True
    wait_until(pressed, "the key help")


@pytest.mark.parametrize("body", [b"\0\xff\xff\0\x0a", b"\0\xff\0\x0a"], ids=["doubled", "bare"])
def test_a_width_of_255_is_understood(telnet, body):
    client = telnet(telnet_answers(subnegotiation(NAWS, body)), cols=260, rows=12,
                    answer_delay=None)
    client.wait_for_picture(255, 10)


def test_an_unknown_size_is_measured_or_else_80x24(telnet, ssh):
    telnet(telnet_answers(window_size(0, 0)), cols=90, rows=20).wait_for_picture()
    ssh(claimed_size=(0, 0), cols=90, rows=30, answer_delay=None).wait_for_picture(80, 24)


def test_absurd_sizes_are_survived(ssh):
    client = ssh(claimed_size=(1, 1), answer_delay=None)
    client.wait_for_frames()
    client.channel.resize_pty(2**32 - 1, 2**32 - 1, 2**32 - 1, 2**31)
    client.wait_until(lambda: re.search(rb"\x1b\[\d{4};\d{4}H", client.output), "a centred picture")
    client.channel.resize_pty(40, 3)
    client.wait_for_text("needs 20x8")
    client.channel.resize_pty(80, 24)
    client.wait_for_motion()


def test_a_storm_of_resizes_ends_in_a_full_picture(telnet):
    client = telnet(cols=100, rows=30)
    for step in range(200):
        client.type(window_size(20 + step % 80, 8 + step % 20))
    client.type(window_size(100, 30))
    client.wait_for_picture()
    assert client.screen.modes().scrolled_lines == 0


@pytest.mark.parametrize("opening", [b"", IAC + DO + ECHO, IAC + DONT + ECHO + IAC + WONT + NAWS],
                         ids=["nothing", "some", "refusals"])
def test_a_client_that_answers_little_gets_a_picture_and_no_more_requests(telnet, opening):
    client = telnet(opening, answer_delay=None)
    client.wait_for_picture()
    assert client.wire.count(IAC) == 5
    assert IAC + DO + NEW_ENVIRON not in client.wire


def test_late_answers_upgrade_the_visit(telnet):
    client = telnet(b"", cols=100, rows=30)
    client.wait_for_picture(80, 24)
    client.type(telnet_answers(window_size(100, 30)))
    client.wait_for_alternate_screen()
    client.wait_for_picture()
    client.type("q")
    client.assert_restored()


def test_line_mode_interrupt_gets_its_timing_mark_before_the_goodbye(telnet):
    client = telnet(IAC + DONT + ECHO + IAC + DONT + SGA)
    client.wait_for_picture()
    client.type(IAC + IP + IAC + DO + TIMING_MARK)
    client.assert_restored()
    assert client.wire.index(IAC + WILL + TIMING_MARK) < client.wire.index(b"Thanks")


def test_each_form_of_enter_is_one_key_even_when_split(telnet):
    client = telnet(answer_delay=None)  # An answer would land between the pieces.
    client.wait_for_picture()
    client.type("\t\x1b[A\x1b[A")
    client.wait_for_text("> colours")
    for pieces, choice in [(["\n"], "none"), (["\r", "\n"], "16"), (["\r\n"], "256"),
                           (["\r\0"], "true"), (["\r"], r"\w+ \(detected")]:
        for piece in pieces:
            client.type(piece)
            client.wait_for_frames(2)
        client.wait_for_text(f"colours +{choice}")


@pytest.mark.parametrize("noise", [
    subnegotiation(NEW_ENVIRON, b"q" * 20000),
    b"\x1b[" + b"1;" * 3000 + b"q\x1bP" + b"q" * 3000 + b"\x1b\\\x1b]0;q\x07",
    b"\x1b[200~q\x1b[201~",
    b"a quick brown fox, pasted without brackets",
], ids=["subnegotiation", "escapes", "bracketed-paste", "bare-paste"])
def test_noise_is_never_keys(telnet, noise):
    client = telnet()
    client.wait_for_picture()
    client.type(noise)
    assert_keys_still_work(client)


def test_a_lone_escape_closes_an_overlay_and_never_the_visit(telnet):
    client = telnet(answer_delay=None)
    assert_keys_still_work(client)
    client.type("\x1b")
    client.wait_until(lambda: KEY_HELP not in client.screen.text(), "the help to close")
    client.type("\x1b")
    assert_keys_still_work(client)


def test_windows_telnet_gets_sixteen_colours_in_ascii_and_the_ssh_command(server, telnet):
    client = telnet(telnet_answers(term=b"ANSI"), answer_delay=None)
    client.type("x")  # or the warning to a silent client would soon take the advice's place
    client.wait_for_text(f"ssh -p {server.port('ssh')} fly@")
    client.wait_for_frames(2)
    assert client.output.partition(FRAME_END)[2].isascii()
    assert not re.search(rb"[34]8;[25];", client.output)


def test_colour_follows_the_ssh_environment(ssh):
    rich = ssh(env={"COLORTERM": "truecolor"}, answer_delay=None)
    plain = ssh(env={"COLORTERM": "truecolor", "NO_COLOR": "1"}, answer_delay=None)
    for client in (rich, plain):
        client.wait_for_frames(3)
    assert b"8;2;" in rich.output
    assert not re.search(rb"[34]8;[25];", plain.output)


def test_scanners_cost_no_worlds(serve, keep):
    server = serve(metrics=0, seed=None)
    for _ in range(5):
        connect(server.port("telnet")).close()
        keep(ScriptedTelnet(server, answer_delay=None)).wait_for_frames()
    assert server.metric("ttyscape_worlds_made_total") == 1  # the spare
    assert server.metric("ttyscape_visits_total") == 5


def test_escape_bytes_from_a_client_reach_no_log_or_screen(server, clients, telnet, ssh):
    hostile = "\x1b]0;owned\x07\n"
    telnet(telnet_answers(term=hostile.encode())).wait_for_frames()
    ssh(user=hostile, term=hostile * 2000).wait_for_frames()
    answer = clients.capture(clients.ssh_command(server, user="guest", command=hostile))
    assert answer.returncode == 2 and "\x1b" not in answer.stdout
    server.wait_for_log("session 2 began")
    assert all(line.isprintable() for line in server.log.split("\n"))


def test_a_half_closed_one_way_stream_goes_on_and_leaves_no_mode(telnet):
    client = telnet(b"", answer_delay=None)
    client.socket.shutdown(socket.SHUT_WR)
    client.wait_for_frames(10)
    frames = re.split(rb"(?<=\x1b\[0m)(?=\x1b\[\?7l)", bytes(client.output))[:-1]
    assert len(frames) >= 9 and all(frame.count(FRAME_END) <= 1 for frame in frames)
    assert not re.search(rb"\x1b\[\?(1049h|25l|100\dh|2004h)|\x1b\[>|\x1b\[6n", client.output)


def test_frames_never_scroll_or_clear(telnet):
    client = telnet()
    client.wait_for_frames(30)
    assert client.screen.extent() == (80, 24)
    assert client.screen.modes().scrolled_lines == 0
    assert not re.search(rb"\x1b\[\d?J", client.output.partition(FRAME_END)[2])
    assert b"\x1b[3J" not in client.output


def test_an_idle_visitor_gets_the_terminal_back(serve, clients):
    client = clients.ssh(serve(watch_seconds=2), answer_delay=0.05)
    client.wait_for_text("No key for a while")
    client.assert_restored()
    assert client.wait_for_exit() == 0
