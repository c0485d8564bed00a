"""Clients whose every protocol step a test can choose."""

import re
import socket
import struct

import paramiko

from harness import HOST, PATIENCE
from harness.terminal import Terminal

IAC, DONT, DO, WONT, WILL, SB, IP, SE = (bytes([n]) for n in (*range(255, 249, -1), 244, 240))
BINARY, ECHO, SGA, TIMING_MARK, TTYPE, NAWS = (bytes([n]) for n in (0, 1, 3, 6, 24, 31))
COMMAND = re.compile(rb"\xff[\xfb-\xfe].|\xff\xfa.*?\xff\xf0", re.DOTALL)

# Which of these paramiko raises for a link that ends depends on how far its own thread has got.
SSH_ENDINGS = (paramiko.SSHException, EOFError, OSError)


def subnegotiation(option, body):
    return IAC + SB + option + body + IAC + SE


def window_size(cols, rows):
    return subnegotiation(NAWS, struct.pack(">HH", cols, rows).replace(IAC, IAC + IAC))


def telnet_answers(size=window_size(80, 24), term=b"xterm-256color"):
    """All that a willing client says."""
    return (b"".join(IAC + DO + option for option in (ECHO, SGA, BINARY)) + IAC + WILL + NAWS +
            size + IAC + WILL + TTYPE + subnegotiation(TTYPE, b"\0" + term))


def connect(port, source=HOST):
    """Any 127.x.y.z will do as the source."""
    return socket.create_connection((HOST, port), PATIENCE, (source, 0))


def read_to_end(connection):
    return b"".join(iter(lambda: connection.recv(65536), b""))


class ScriptedTelnet(Terminal):
    """Sends `opening` and then negotiates nothing. `wire` is all that the server has sent."""

    def __init__(self, server, opening=telnet_answers(), source=HOST, **terminal):
        super().__init__(**terminal)
        self.wire = bytearray()
        self.socket = connect(server.port("telnet"), source)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.sendall(opening)
        self._start()

    def fileno(self):
        return self.socket.fileno()

    def _receive(self):
        try:
            data = self.socket.recv(65536)
        except ConnectionError:
            return None
        if not data:
            self._answer_end()
            return None
        self.wire += data
        return COMMAND.sub(b"", data)

    def _answer_end(self):
        try:
            self.socket.shutdown(socket.SHUT_WR)
        except OSError:
            pass  # The server did not wait for it.

    def _transmit(self, data):
        self.socket.sendall(data)

    def _hang_up(self):
        self._thread.join()
        self.socket.close()


class SshLink(paramiko.Transport):
    """An SSH connection with keys exchanged, and signed in unless `user` is None."""

    def __init__(self, server, user="fly", compress=False):
        super().__init__(connect(server.port("ssh")))
        self.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.banner_timeout = self.handshake_timeout = self.auth_timeout = PATIENCE
        self.use_compression(compress)
        self.start_client(timeout=PATIENCE)
        if user is not None:
            self.auth_none(user)


class ScriptedSsh(Terminal):
    """A shell on a new channel of `link`. `claimed_size` may differ from the screen's."""

    def __init__(self, link, term="xterm-256color", claimed_size=None, env=None, window=None,
                 **terminal):
        super().__init__(**terminal)
        self.channel = link.open_session(window_size=window)
        self.channel.get_pty(term, *claimed_size or (self.screen.cols, self.screen.rows))
        self.channel.update_environment(env or {})
        self.channel.invoke_shell()
        self._start()

    def fileno(self):
        return self.channel.fileno()

    def _receive(self):
        return self.channel.recv(65536) or None

    def _transmit(self, data):
        self.channel.sendall(data)

    def _hang_up(self):
        self._thread.join()
        self.channel.get_transport().close()
