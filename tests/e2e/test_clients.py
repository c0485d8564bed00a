"""Real clients show the flyover, follow the window's size, and leave the terminal as it was."""

import signal

import pytest

from harness import PROGRAM

CLIENTS = {
    "telnet": ("telnet",),
    "busybox": ("busybox",),
    "ssh": ("ssh",),
    "ssh-compressed": ("ssh", "-C"),
    "ssh-rekeying": ("ssh", "-oRekeyLimit=64K"),
    "dbclient": ("dbclient",),
    "plink": ("plink",),
}

# Long enough that a reply is always owed at the moment of leaving.
SLOW_ANSWERS = 0.05


def visit(clients, server, name):
    method, *options = CLIENTS[name]
    return getattr(clients, method)(server, *options, answer_delay=SLOW_ANSWERS)


@pytest.mark.parametrize("name", CLIENTS)
def test_client_shows_a_moving_flyover_resizes_and_quits(clients, server, name):
    client = visit(clients, server, name)
    client.wait_for_motion()
    client.wait_for_alternate_screen()
    client.resize(100, 30)
    client.wait_for_picture(100, 30)
    client.type("q")
    client.assert_restored()
    # Telnet clients report any hang-up by the server as a failure.
    assert client.wait_for_exit() == 0 or name in ("telnet", "busybox")


def test_sigterm_restores_every_terminal(clients, server):
    visitors = [visit(clients, server, name) for name in CLIENTS]
    for client in visitors:
        client.wait_for_picture()
    server.stop()
    for client in visitors:
        client.assert_restored()


def test_control_c_restores_every_terminal(clients, server):
    # BusyBox keeps Ctrl-C for a menu of its own.
    for client in [visit(clients, server, name) for name in CLIENTS if name != "busybox"]:
        client.wait_for_picture()
        client.type("\x03")
        client.assert_restored()


def test_nc_shows_a_flyover_that_needs_no_goodbye(clients, server):
    client = clients.nc(server)
    client.wait_for_motion()
    modes = client.screen.modes()
    assert (modes.alternate, modes.cursor_visible, modes.mouse) == (False, True, False)
    assert b"\x1b[6n" not in client.output
    client.type("q\n")
    server.wait_for_log("left")


def test_play_flies_resizes_and_restores(clients):
    client = clients.play("--seed", "1", answer_delay=SLOW_ANSWERS)
    client.wait_for_motion()
    client.resize(100, 30)
    client.wait_for_picture(100, 30)
    client.type("q")
    client.assert_restored()
    assert client.wait_for_exit() == 0


def test_play_restores_on_sigterm(clients):
    client = clients.play("--seed", "1", answer_delay=SLOW_ANSWERS)
    client.wait_for_picture()
    client.process.send_signal(signal.SIGTERM)
    client.assert_restored()
    assert client.wait_for_exit() == 0


def test_play_says_that_it_needs_a_terminal(clients, tmp_path):
    answer = clients.capture([PROGRAM, "play", "--state-dir", tmp_path])
    assert answer.returncode == 1 and "needs a terminal" in answer.stderr
