"""Clients of the web door."""

import http.client
import urllib.parse

import websocket

from harness import HOST, PATIENCE
from harness.scripted import connect
from harness.terminal import Terminal

# Debian 12's websocket-client does not know the registered code for "try again later".
websocket._abnf.VALID_CLOSE_STATUS += (1013,)


def http_connection(port, source=HOST):
    return http.client.HTTPConnection(HOST, port, timeout=PATIENCE, source_address=(source, 0))


def fetch(connection, path, method="GET", **headers):
    """The reply, with its `body` read. X_Forwarded_For=... is that header."""
    connection.request(method, path,
                       headers={name.replace("_", "-"): text for name, text in headers.items()})
    reply = connection.getresponse()
    reply.body = reply.read()
    return reply


def get(port, path, method="GET", source=HOST, **headers):
    """One request on a connection of its own."""
    connection = http_connection(port, source)
    try:
        return fetch(connection, path, method, **headers)
    finally:
        connection.close()


def upgrade_request(path, **headers):
    """The bytes of a WebSocket's handshake. The headers are as for fetch."""
    headers = {"Host": HOST, "Connection": "Upgrade", "Upgrade": "websocket",
               "Sec_WebSocket_Version": 13, "Sec_WebSocket_Key": "A" * 22 + "==", **headers}
    lines = "".join(f"{name.replace('_', '-')}: {text}\r\n" for name, text in headers.items())
    return f"GET {path} HTTP/1.1\r\n{lines}\r\n".encode()


def open_websocket(port, source=HOST, origin=None, headers=None, preface=b"", **wishes):
    """A bare WebSocket. `wishes` are the URL's arguments, and `preface` is sent before it."""
    connection = connect(port, source)
    connection.sendall(preface)
    return websocket.create_connection(
        f"ws://{HOST}:{port}/ws?{urllib.parse.urlencode(wishes)}", PATIENCE, socket=connection,
        origin=origin, suppress_origin=origin is None, header=headers or {})


class WebTerminal(Terminal):
    """A terminal on a WebSocket to `port`. The other keywords are as for open_websocket.
    `showing` lists the text messages, and `closed` is the close code and reason."""

    def __init__(self, port, cols=80, rows=24, **options):
        super().__init__(cols=cols, rows=rows)
        self.showing, self.closed = [], None
        self.socket = open_websocket(port, size=f"{cols}x{rows}", **options)
        self._start()

    def fileno(self):
        return self.socket.fileno()

    def resize(self, cols, rows):
        self.screen.resize(cols, rows)
        self.socket.send(f"resize {cols}x{rows}")

    def _receive(self):
        try:
            kind, data = self.socket.recv_data(control_frame=True)
        except (ConnectionError, websocket.WebSocketConnectionClosedException):
            return None
        if kind == websocket.ABNF.OPCODE_CLOSE:
            self.closed = (int.from_bytes(data[:2], "big"), data[2:].decode())
            return None
        if kind == websocket.ABNF.OPCODE_TEXT:
            self.showing.append(data.decode())
        return data if kind == websocket.ABNF.OPCODE_BINARY else b""

    def _transmit(self, data):
        self.socket.send_binary(data)

    def _hang_up(self):
        self._thread.join()
        self.socket.shutdown()
