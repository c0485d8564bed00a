"""A private PostgreSQL server, in a temporary folder on a free loopback port.

`python3 -m harness.postgres COMMAND...` runs a command beside one, with its URL in POSTGRES_URL."""

import contextlib
import itertools
import os
import pwd
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import HOST, PATIENCE, clean_environment, wait_until

USER, PASSWORD = "ttyscape", "hunter2secret"

# Turkish has its own lower case of "I" and ICU its own order, so SQL that leans on either fails.
LOCALE = ["--encoding=LATIN5", "--locale=C", "--locale-provider=icu", "--icu-locale=tr"]


def program(name):
    """Debian keeps the server's programs off the PATH."""
    folders = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    found = shutil.which(name, path=os.pathsep.join([*map(str, folders), os.environ["PATH"]]))
    assert found, f"PostgreSQL's {name} is not installed; see deploy/packages.txt"
    return found


def reserve_port():
    """A socket that keeps a free port from being handed out, yet lets a server listen on it."""
    reservation = socket.socket()
    reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    reservation.bind((HOST, 0))
    return reservation


class Postgres:
    """It is running once made. `url` names the database that `new_database` made last."""

    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="ttyscape-postgres-"))
        self._process, self._numbers, self.database = None, itertools.count(), "postgres"
        self._reservation = reserve_port()
        self.port = self._reservation.getsockname()[1]
        self._options = {"cwd": self.folder, "env": clean_environment(self.folder),
                         "stdin": subprocess.DEVNULL}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
            self._options.update(user=nobody.pw_uid, group=nobody.pw_gid, extra_groups=[])
        with contextlib.ExitStack() as undo:
            undo.callback(self.close)
            self._make_files()
            self.start()
            undo.pop_all()

    def _make_files(self):
        secret = self.folder / "password"
        secret.write_text(PASSWORD)
        secret.chmod(0o644)
        self._run("initdb", "--pgdata=data", "--no-sync", f"--username={USER}",
                  f"--pwfile={secret}", "--auth=scram-sha-256", *LOCALE)

    def _run(self, name, *words):
        result = subprocess.run([program(name), *words], capture_output=True, text=True,
                                timeout=PATIENCE, **self._options)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def url_at(self, port):
        return f"postgresql://{USER}:{PASSWORD}@{HOST}:{port}/{self.database}"

    @property
    def url(self):
        return self.url_at(self.port)

    def query(self, sql):
        """What psql prints: a line for each row, with "|" between the columns."""
        return self._run("psql", "-XAtq", "-v", "ON_ERROR_STOP=1", "-c", sql, self.url).strip()

    def dump(self):
        self._run("pg_dump", "--format=custom", "--file=scores.dump", self.url)

    def restore(self):
        self._run("pg_restore", "--clean", "--if-exists", "--single-transaction",
                  f"--dbname={self.url}", "scores.dump")

    def new_database(self):
        name = f"scores{next(self._numbers)}"
        self.query(f"CREATE DATABASE {name}")
        self.database = name
        return self

    def start(self):
        """Returns once it takes connections, always on the same port. It may be running."""
        if self._process:
            return
        log = self.folder / "log"
        with log.open("w") as output:
            self._process = subprocess.Popen(
                [program("postgres"), "-D", "data", "-h", HOST, "-p", str(self.port),
                 "-k", self.folder, "-c", "fsync=off"],  # Only the process ever crashes.
                stdout=output, stderr=output, **self._options)

        def is_ready():
            assert self._process.poll() is None, log.read_text(errors="replace")
            return b"ready to accept connections" in log.read_bytes()
        wait_until(is_ready, "PostgreSQL to start")

    def stop(self, crash=False):
        """Ends its connections. After a crash, the next start recovers from the write-ahead log."""
        if self._process:
            self._process.send_signal(signal.SIGQUIT if crash else signal.SIGINT)
            self._process.wait(PATIENCE)
            self._process = None

    def restart(self, crash=False):
        self.stop(crash)
        self.start()

    def close(self):
        self.stop(crash=True)
        self._reservation.close()
        shutil.rmtree(self.folder)


if __name__ == "__main__":
    with contextlib.closing(Postgres()) as server:
        sys.exit(subprocess.call(sys.argv[1:], env={**os.environ, "POSTGRES_URL": server.url}))
