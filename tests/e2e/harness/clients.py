"""Command lines of the real clients, which keep to a test's own folder for keys and settings."""

import subprocess

from harness import HOST, PATIENCE, PROGRAM, clean_environment
from harness.terminal import Program


class Clients:
    """Each method starts a client in a terminal. Further keywords go to Terminal."""

    def __init__(self, home, keep):
        self._home, self._keep = home, keep

    def run(self, command, env=None, **terminal):
        return self._keep(Program(command, clean_environment(self._home, **env or {}), **terminal))

    def capture(self, command, **options):
        """Runs a command with no terminal, and returns its CompletedProcess."""
        return subprocess.run(
            [str(word) for word in command], env=clean_environment(self._home), timeout=PATIENCE,
            stdin=subprocess.DEVNULL, capture_output=True, text=True, **options)

    def make_key(self, name="key"):
        path = self._home / name
        self.capture(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path], check=True)
        return path

    def telnet(self, server, **terminal):
        return self.run(["telnet", "-c", HOST, server.port("telnet")], **terminal)

    def busybox(self, server, **terminal):
        return self.run(["busybox", "telnet", HOST, server.port("telnet")], **terminal)

    def nc(self, server, **terminal):
        return self.run(["nc", HOST, server.port("telnet")], **terminal)

    def ssh_command(self, server, *options, user="fly", command="", key=None):
        settings = ["UserKnownHostsFile=" + str(self._home / "known_hosts"),
                    "GlobalKnownHostsFile=/dev/null", "StrictHostKeyChecking=accept-new",
                    "HostKeyAlias=ttyscape", "IdentityAgent=none", "IdentitiesOnly=yes",
                    f"IdentityFile={key or 'none'}"]
        return ["ssh", "-F", "/dev/null", *options, *(f"-o{setting}" for setting in settings),
                "-p", server.port("ssh"), "-l", user, HOST, *command.split()]

    def ssh(self, server, *options, user="fly", command="", key=None, **terminal):
        line = self.ssh_command(server, *options, user=user, command=command, key=key)
        return self.run(line, **terminal)

    def dbclient(self, server, user="fly", **terminal):
        return self.run(["dbclient", "-y", "-y", "-p", server.port("ssh"), f"{user}@{HOST}"],
                        **terminal)

    def plink(self, server, user="fly", **terminal):
        fingerprint = server.wait_for_log(r"host key (SHA256:\S+)")[1]
        return self.run(["plink", "-ssh", "-noagent", "-noshare", "-no-antispoof", "-hostkey",
                         fingerprint, "-P", server.port("ssh"), f"{user}@{HOST}"],
                        env={"PUTTYDIR": str(self._home / "putty")}, **terminal)

    def play(self, *arguments, **terminal):
        return self.run([PROGRAM, "play", "--state-dir", self._home / "played", *arguments],
                        **terminal)
