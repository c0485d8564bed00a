"""A `ttyscape serve` process on free loopback ports."""

import contextlib
import os
import re
import signal
import subprocess
import tempfile
import urllib.request
from pathlib import Path

from harness import HOST, PATIENCE, PROGRAM, clean_environment, wait_until

SANITIZER_REPORT = re.compile(r"Sanitizer|runtime error:")


class Server:
    """Options are keywords: max_sessions=1 is --max-sessions 1, and None leaves a default out.
    `wrapper` is a command to run the server under, and `env` adds variables."""

    def __init__(self, folder, *arguments, wrapper=(), env=None, **options):
        with tempfile.NamedTemporaryFile(dir=folder, suffix=".ini", delete=False) as config:
            self._config = Path(config.name)
        options = {"state_dir": folder / "state", "telnet": f"{HOST}:0", "ssh": f"{HOST}:0",
                   "http": f"{HOST}:0", "workers": 2, "seed": 1, "config": self._config,
                   **options}
        self.state_dir = options["state_dir"]
        command = [*wrapper, PROGRAM, "serve", *arguments]
        for name, value in options.items():
            if value is not None:
                command += ["--" + name.replace("_", "-"), value]
        self._doors = [door for door in ("telnet", "ssh", "http", "metrics")
                       if options.get(door, "off") != "off"]
        with tempfile.NamedTemporaryFile(dir=folder, suffix=".log", delete=False) as log:
            self._log = Path(log.name)
            self.process = subprocess.Popen(
                [str(word) for word in command], stdin=subprocess.DEVNULL, stdout=log, stderr=log,
                env=clean_environment(folder, **(env or {})))

    @property
    def log(self):
        """A thread of the server writes it, so until the exit a line needs wait_for_log."""
        return self._log.read_text(errors="replace")

    def wait_for_log(self, pattern):
        """Returns the match of a regular expression."""
        def look():
            running = self.process.poll() is None
            match = re.search(pattern, self.log)
            assert match or running, f"the server ended without logging {pattern!r}:\n{self.log}"
            return match
        return wait_until(look, lambda: f"{pattern!r} in the log:\n{self.log}")

    def wait_until_listening(self):
        for door in self._doors:
            self.port(door)
        return self

    def port(self, door):
        return int(self.wait_for_log(rf"listening on {door} \S+:(\d+)\s")[1])

    def reload(self, **limits):
        """Puts these in place of the last ones. So a short deadline starts when a test is ready."""
        done = self.log.count("reloaded")
        self._config.write_text("".join(f"{name} = {value}\n" for name, value in limits.items()))
        self.process.send_signal(signal.SIGHUP)
        self.wait_for_log(f"(?s)(reloaded.*){{{done + 1}}}")

    @contextlib.contextmanager
    def held(self):
        """Whatever is done meanwhile reaches the server all at once."""
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    def metric(self, name):
        """The sum of the samples that start with `name`. Start the server with metrics=0."""
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(f"http://{HOST}:{self.port('metrics')}/metrics", timeout=PATIENCE) as page:
            lines = [line for line in page.read().decode().splitlines() if line.startswith(name)]
        assert lines, f"no metric {name}"
        return sum(float(line.split()[-1]) for line in lines)

    def descriptors(self):
        """Their count, with that of the usual store, which a thread opens after the start."""
        folder, store = Path(f"/proc/{self.process.pid}/fd"), self.state_dir / "scores.db"

        def holds_store():
            with contextlib.suppress(FileNotFoundError):
                return any(link.samefile(store) for link in folder.iterdir())

        wait_until(holds_store, "the store to be open")
        return len(os.listdir(folder))

    def resident_bytes(self):
        pages = Path(f"/proc/{self.process.pid}/statm").read_text().split()[1]
        return int(pages) * os.sysconf("SC_PAGE_SIZE")

    def wait_for_exit(self):
        """Returns the exit status, and fails on a sanitizer's report."""
        try:
            self.process.wait(PATIENCE)
        finally:
            self.kill()
        assert not SANITIZER_REPORT.search(self.log), self.log
        return self.process.returncode

    def stop(self):
        """Ends the server as systemd would, and fails unless it exits cleanly."""
        self.process.send_signal(signal.SIGTERM)
        assert self.wait_for_exit() == 0, self.log

    def kill(self):
        self.process.kill()
        self.process.wait()

    def close(self):
        """Stops the server, unless the test has already seen it end."""
        if self.process.returncode is None:
            self.stop()
