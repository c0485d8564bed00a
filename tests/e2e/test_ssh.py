"""What SSH visitors can ask for, and what they cannot."""

import contextlib
import re
import stat

import paramiko
import pytest

from harness import HOST, wait_until
from harness.scripted import SSH_ENDINGS, ScriptedSsh, SshLink
from harness.server import Server

KEY_FILE = "ssh_host_ed25519_key"


@pytest.mark.parametrize("user, command, goodbye", [
    ("somebody", "", "That was run"),
    ("fly", "", "That was fly, seed 1"),
    ("somebody", "fly 42", "That was fly, seed 42"),
])
def test_the_user_or_command_picks_the_scene(clients, server, user, command, goodbye):
    client = clients.ssh(server, "-t", "-oBatchMode=yes", user=user, command=command)
    client.wait_for_picture()
    client.type("\x04")
    assert client.wait_for_exit() == 0
    assert goodbye in client.screen.text()
    assert b"somebody" not in client.output and "somebody" not in server.log


@pytest.mark.parametrize("command, status, text", [
    ("help", 0, "Rooftop runner"),
    ("scores", 0, "(?i)today"),
    ("", 2, "ssh -t"),
    ("fly", 2, "ssh -t"),
    ("cat /etc/passwd", 2, "there is no scene 'cat'"),
])
def test_without_a_terminal_there_is_only_plain_text(clients, server, command, status, text):
    answer = clients.capture(clients.ssh_command(server, "-T", user="guest", command=command))
    assert answer.returncode == status
    assert re.search(text, answer.stdout) and "\x1b" not in answer.stdout


@pytest.mark.parametrize("user, has_key, method", [
    ("me", True, "publickey"), ("me", False, "keyboard-interactive"), ("guest", True, "none")])
def test_only_me_is_asked_for_a_key(clients, server, user, has_key, method):
    key = clients.make_key() if has_key else None
    answer = clients.capture(clients.ssh_command(server, "-v", user=user, command="help", key=key))
    assert answer.returncode == 0
    assert f'using "{method}"' in answer.stderr


def test_other_clients_get_in_as_a_keyless_me(clients, server):
    for client in (clients.dbclient(server, user="me"), clients.plink(server, user="me")):
        client.wait_for_picture()


def test_there_is_no_subsystem_forwarding_or_second_channel(server, keep):
    link = keep(SshLink(server))
    with pytest.raises(paramiko.ChannelException):
        link.open_channel("direct-tcpip", (HOST, server.port("telnet")), (HOST, 0))
    with pytest.raises(paramiko.SSHException, match="denied"):
        link.request_port_forward(HOST, 0)
    client = keep(ScriptedSsh(link))
    with pytest.raises(paramiko.ChannelException):
        link.open_session()
    client.wait_for_picture()

    channel = keep(SshLink(server)).open_session()
    with pytest.raises(SSH_ENDINGS):
        channel.invoke_subsystem("sftp")


@pytest.mark.parametrize("size", [10, 11, 1023])
def test_a_tiny_maximum_packet_is_refused(server, keep, monkeypatch, size):
    link = keep(SshLink(server))
    monkeypatch.setattr(link, "_sanitize_packet_size", lambda wanted: size)
    with pytest.raises(SSH_ENDINGS):
        ScriptedSsh(link)
    server.wait_for_log("maximum packet size is too small")
    assert "began" not in server.log


def test_a_small_window_and_packet_still_show_the_picture(server, keep, monkeypatch):
    link = keep(SshLink(server))
    monkeypatch.setattr(link, "_sanitize_packet_size", lambda wanted: 1024)
    monkeypatch.setattr(link, "_sanitize_window_size", lambda wanted: 1500)
    keep(ScriptedSsh(link)).wait_for_motion()


def test_endless_key_exchanges_are_cut_off(server, keep):
    link = keep(SshLink(server))
    with pytest.raises(SSH_ENDINGS):
        for _ in range(500):
            link.renegotiate_keys()
    server.wait_for_log("too many key exchanges")


def test_key_exchanges_that_follow_output_are_not_limited(clients, server):
    client = clients.ssh(server, "-v", "-E", server.state_dir / "log", "-oRekeyLimit=64K",
                         cols=200, rows=60, env={"COLORTERM": "truecolor"})
    client.wait_for_frames()
    client.wait_until(lambda: (server.state_dir / "log").read_text().count("NEWKEYS received") > 30,
                      "30 key exchanges")


def test_endless_attempts_to_sign_in_are_cut_off(server, keep):
    link = keep(SshLink(server, user=None))
    for _ in range(10):
        with pytest.raises(paramiko.BadAuthenticationType):
            link.auth_none("me")
    with pytest.raises(SSH_ENDINGS):
        link.auth_none("guest")
    server.wait_for_log("too many attempts to sign in")


def test_wrong_signatures_do_not_get_in_and_are_cut_off(clients, server, keep):
    key = paramiko.Ed25519Key(filename=str(clients.make_key()))
    request = paramiko.Message()
    request.add_byte(paramiko.common.cMSG_USERAUTH_REQUEST)
    request.add("me", "ssh-connection", "publickey", True, key.get_name(), key.asbytes(),
                key.sign_ssh_data(b"something else").asbytes())
    link = keep(SshLink(server, user=None))
    with pytest.raises(paramiko.BadAuthenticationType):
        link.auth_none("me")
    with contextlib.suppress(*SSH_ENDINGS):
        for _ in range(30):
            link._send_message(request)
    server.wait_for_log("too many attempts to sign in")
    assert not link.is_authenticated()


def test_only_cheap_and_sound_algorithms_are_offered(clients, server):
    report = clients.capture(["ssh-audit", "-n", "-p", server.port("ssh"), HOST]).stdout
    exchanges = re.findall(r"^\(kex\) (\S+)", report, re.MULTILINE)
    assert "curve25519-sha256" in exchanges
    assert all(re.match("curve25519|mlkem768x25519|kex-strict|ext-info", name)
               for name in exchanges)
    assert "[fail]" not in report


def test_compression_goes_to_those_who_ask_while_places_last(serve, keep):
    server = serve(compressed_sessions=1, metrics=0)

    def visit(compress):
        link = SshLink(server, compress=compress)
        client = keep(ScriptedSsh(link))
        client.wait_for_motion()
        assert link.local_compression == "none"
        return link

    assert visit(compress=False).remote_compression == "none"
    first = visit(compress=True)
    assert first.remote_compression == "zlib@openssh.com"
    assert visit(compress=True).remote_compression == "none"
    first.close()
    wait_until(lambda: server.metric("ttyscape_connections") == 2, "the place to be free")
    assert visit(compress=True).remote_compression == "zlib@openssh.com"


def test_the_host_key_is_private_and_lasts(serve, clients):
    for _ in range(2):
        server = serve()
        assert clients.capture(clients.ssh_command(server, command="help")).returncode == 0
        server.stop()
    key, = server.state_dir.glob("ssh*")
    assert stat.S_IMODE(key.stat().st_mode) == 0o600
    fingerprint = clients.capture(["ssh-keygen", "-l", "-f", key]).stdout.split()[1]
    assert fingerprint in server.log


def fingerprint_of(server):
    return server.wait_for_log(r"host key (SHA256:\S+)")[1]


def test_servers_that_start_at_once_on_one_folder_end_with_one_key(tmp_path, keep):
    servers = [keep(Server(tmp_path)) for _ in range(4)]
    assert len({fingerprint_of(server.wait_until_listening()) for server in servers}) == 1
    assert [file.name for file in servers[0].state_dir.glob("ssh*")] == [KEY_FILE]


def test_a_given_host_key_is_only_read(serve, clients, tmp_path, keep):
    key = clients.make_key()
    key.chmod(0o440)
    server = serve(host_key=key)
    listing = clients.capture(["ssh-keygen", "-l", "-f", f"{key}.pub"]).stdout
    assert fingerprint_of(server) in listing
    assert not list(server.state_dir.glob("ssh*"))

    for wrong, cause in ("unmounted", "No such file"), ("key.pub", "ssh-keygen -t ed25519"):
        server = keep(Server(tmp_path, host_key=tmp_path / wrong))
        assert server.wait_for_exit() == 1
        assert wrong in server.log and cause in server.log
    assert not (tmp_path / "unmounted").exists()


@pytest.mark.parametrize("damage", ["empty", "cut", "dangling"])
def test_a_bad_host_key_stops_the_server_and_is_left_alone(serve, tmp_path, keep, damage):
    first = serve()
    first.stop()
    key = first.state_dir / KEY_FILE
    if damage == "dangling":
        key.unlink()
        key.symlink_to(tmp_path / "unmounted")
    else:
        key.write_bytes(key.read_bytes()[:150 if damage == "cut" else 0])
    before = key.lstat()

    server = keep(Server(tmp_path))
    assert server.wait_for_exit() == 1
    line, = server.log.splitlines()
    assert str(key) in line
    assert (key.lstat().st_ino, key.lstat().st_size) == (before.st_ino, before.st_size)
