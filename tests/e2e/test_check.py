"""`serve --check` refuses what a start would, and changes nothing."""

import os
import socket

import pytest

from harness import HOST

KEY_FILE = "ssh_host_ed25519_key"
FREE_PORTS = {f"TTYSCAPE_{door}": "0" for door in ("TELNET", "SSH", "HTTP")}
# Root would pass every test of a permission.
AS_A_USER = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] * (os.geteuid() == 0)
OPTIONS = {"env": {**FREE_PORTS, "TTYSCAPE_STATE_DIR": "state"}, "wrapper": AS_A_USER}


def files(folder):
    return sorted(folder.rglob("*"))


@pytest.mark.parametrize("flags, cause", [
    ("--host-key missing", "No such file"),
    ("--host-key locked", "Permission denied"),
    ("--host-key file", "is damaged"),
    ("--host-key damaged", "is damaged"),
    ("--state-dir damaged", "is damaged"),
    ("--state-dir dangling", "No such file"),
    ("--state-dir file", "Not a directory"),
    ("--state-dir file/state", "Not a directory"),
    ("--state-dir read-only", "cannot write in the state folder"),
    ("--state-dir read-only/a/b", "cannot make the state folder"),
    ("--http [fe80::1]:0", "cannot listen on"),
    ("--metrics [fe80::1]:0", "cannot listen on"),
])
def test_a_check_fails_in_the_words_of_a_start(commands, tmp_path, flags, cause):
    (tmp_path / "file").write_text("no key")
    (tmp_path / "locked").touch(0)
    for name, mode in ("read-only", 0o500), ("damaged", 0o700), ("dangling", 0o700):
        (tmp_path / name).mkdir(mode)
    (tmp_path / "damaged" / KEY_FILE).touch()
    (tmp_path / "dangling" / KEY_FILE).symlink_to("unmounted")
    before = files(tmp_path)
    line = commands.refusal(1, f"serve --check {flags}", **OPTIONS)
    assert cause in line and files(tmp_path) == before
    assert commands.output(f"serve --check-values {flags}", **OPTIONS)

    start = commands.run(f"serve {flags}", **OPTIONS)
    assert start.returncode == 1 and line in start.stderr


@pytest.mark.parametrize("telnet, http, clashes", [
    (HOST, HOST, True), ("", HOST, True), (HOST, "0.0.0.0", True), (HOST, "127.0.0.2", False)])
def test_a_port_in_use_passes_but_not_one_port_for_two_doors(commands, telnet, http, clashes):
    with socket.create_server((HOST, 0)) as running:
        port = running.getsockname()[1]
        done = commands.run(f"serve --check --telnet {telnet}:{port} --http {http}:{port}",
                            **OPTIONS)
    assert done.returncode == clashes
    assert ("http has the same port as telnet" in done.stderr) == clashes


def test_a_check_that_passes_makes_nothing(commands, clients, tmp_path):
    key = clients.make_key()
    before = files(tmp_path)
    for flags in ("--state-dir a/b/c", f"--host-key {key}", "--ssh off --host-key missing"):
        assert b"fps = 30" in commands.output(f"serve --check {flags}", **OPTIONS)
    assert files(tmp_path) == before
