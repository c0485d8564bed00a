"""Real HAProxy with deploy/cluster/haproxy.cfg, and the name server that tells it of the nodes."""

import os
import re
import shutil
import socket
import socketserver
import struct
import subprocess
import threading

from harness import HOST, TOP, clean_environment, wait_until

DOORS = ("telnet", "ssh", "http")


class NameServer(socketserver.UDPServer):
    """Gives `addresses` as the IPv4 addresses of any name."""

    def __init__(self, addresses):
        super().__init__((HOST, 0), None)
        self.addresses = addresses
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def finish_request(self, request, client_address):
        query, connection = request
        question = query[12:query.index(b"\0", 12) + 5]
        addresses = self.addresses if question.endswith(b"\0\1\0\1") else []
        answers = [struct.pack(">HHHIH", 0xC00C, 1, 1, 1, 4) + socket.inet_aton(address)
                   for address in addresses]
        head = query[:2] + struct.pack(">5H", 0x8180, 1, len(answers), 0, 0)
        connection.sendto(head + question + b"".join(answers), client_address)

    def close(self):
        self.shutdown()
        self.server_close()


class Balancer:
    """To a client it is as a Server. It reaches the nodes from HOST, on the ports of `node`."""

    def __init__(self, folder, name_server, node):
        program = shutil.which("haproxy", path=os.environ["PATH"] + ":/usr/sbin")
        assert program, "haproxy is not installed; see deploy/packages.txt"
        listeners = {door: socket.create_server((HOST, 0)) for door in DOORS}
        self._ports = {door: listener.getsockname()[1] for door, listener in listeners.items()}
        variables = {"NODES": "nodes.test", "NODES_MAX": "4",
                     "NAMESERVER": "%s:%d" % name_server.server_address}
        for door, listener in listeners.items():
            variables[f"{door.upper()}_BIND"] = f"fd@{listener.fileno()}"
            variables[f"NODE_{door.upper()}_PORT"] = str(node.port(door))
        self._log = folder / "haproxy.log"
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [program, "-f", TOP / "deploy/cluster/haproxy.cfg"], stdin=subprocess.DEVNULL,
                stdout=log, stderr=log, env=clean_environment(folder, **variables),
                pass_fds=[listener.fileno() for listener in listeners.values()])
        for listener in listeners.values():
            listener.close()

    @property
    def log(self):
        return self._log.read_text()

    def port(self, door):
        return self._ports[door]

    def wait_for_nodes(self, count):
        """Waits until it holds just that many to be healthy."""
        def look():
            assert self.process.poll() is None, self.log
            states = dict(re.findall(r"Server (\S+) .*?is (UP|DOWN)", self.log))
            return list(states.values()).count("UP") == count
        wait_until(look, lambda: f"{count} healthy nodes:\n{self.log}")

    def close(self):
        self.process.kill()
        self.process.wait()
