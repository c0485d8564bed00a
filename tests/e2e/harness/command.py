"""Runs the program once, with no terminal."""

import subprocess

from harness import PATIENCE, PROGRAM, clean_environment


class Command:
    """Its home and working folder are `folder`."""

    def __init__(self, folder):
        self._folder = folder

    def run(self, *arguments, env=None, stdout=subprocess.PIPE):
        return subprocess.run(
            [PROGRAM, *map(str, arguments)], env=clean_environment(self._folder, **env or {}),
            cwd=self._folder, stdin=subprocess.DEVNULL, stdout=stdout, stderr=subprocess.PIPE,
            text=True, errors="replace", timeout=PATIENCE)

    def output(self, *arguments, **options):
        """Checks that it succeeds in silence."""
        done = self.run(*arguments, **options)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    def error(self, status, *arguments, **options):
        """Checks that it fails with one line, and returns that line's message."""
        done = self.run(*arguments, **options)
        assert (done.returncode, done.stdout or "") == (status, "")
        line, = done.stderr.splitlines()
        assert line.startswith("ttyscape: ")
        return line[len("ttyscape: "):]

    def settings(self, *arguments, **options):
        """What `serve --check` prints, as a dictionary."""
        lines = self.output("serve", "--check", *arguments, **options).splitlines()
        return dict(line.split(" = ", 1) for line in lines)
