"""A TCP relay in front of a test's own PostgreSQL, which can fail as a network does."""

import contextlib
import select
import socket
import threading

from harness import HOST


class Relay:
    """While `is_silent` it takes connections and passes nothing on. With `cuts_commit` it closes
    the next connection that commits an insert, in place of the server's answer, and counts that."""

    def __init__(self, port):
        self.is_silent, self.cuts_commit, self.cuts = False, False, 0
        self._target, self._is_open = port, True
        self._listener = socket.create_server((HOST, 0))
        self.port = self._listener.getsockname()[1]
        self._peers, self._has_inserted = {}, set()
        self._thread = threading.Thread(target=self._run)
        self._thread.start()

    def _run(self):
        while self._is_open:
            watched = [self._listener, *([] if self.is_silent else self._peers)]
            for ready in select.select(watched, [], [], 0.02)[0]:
                if ready is self._listener:
                    near, far = ready.accept()[0], socket.create_connection((HOST, self._target))
                    self._peers.update({near: far, far: near})
                elif ready in self._peers and not self.is_silent:
                    self._pass_on(ready)

    def _pass_on(self, source):
        with contextlib.suppress(OSError):
            data = source.recv(65536)
            if self.cuts_commit and b"INSERT 0 1\0" in data:
                self._has_inserted.add(source)
            # "C" and a length start the answer; the request to prepare a COMMIT has neither.
            if source in self._has_inserted and b"C\0\0\0\x0bCOMMIT\0" in data:
                self.cuts_commit, self.cuts = False, self.cuts + 1
            elif data:
                self._peers[source].sendall(data)
                return
        for end in source, self._peers[source]:
            del self._peers[end]
            end.close()

    def close(self):
        self._is_open = False
        self._thread.join()
        for end in self._listener, *self._peers:
            end.close()
