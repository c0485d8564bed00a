"""Runs the program's one-shot commands, with bytes in and out."""

import subprocess

from harness import PATIENCE, PROGRAM, clean_environment
from harness.terminal import FRAME_END

FRAME_BEGIN = b"\x1b[?2026h"


class Commands:
    """`line` is split at spaces, and further words are taken whole. They run in `home`."""

    def __init__(self, home):
        self._home = home

    def start(self, line, *words, env=None, wrapper=(), **streams):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen([*wrapper, PROGRAM, *line.split(), *map(str, words)],
                                cwd=self._home, env=clean_environment(self._home, **env or {}),
                                **{**pipes, **streams})

    def run(self, line, *words, feed=b"", **options):
        with self.start(line, *words, **options) as process:
            try:
                stdout, stderr = process.communicate(feed, PATIENCE)
            finally:
                process.kill()
        return subprocess.CompletedProcess(line, process.returncode, stdout, stderr.decode())

    def output(self, line, *words, **options):
        """Returns what a command wrote, and fails unless it succeeded with nothing to say."""
        result = self.run(line, *words, **options)
        assert (result.returncode, result.stderr) == (0, "")
        return result.stdout

    def refusal(self, status, line, *words, **options):
        """Returns the one line with which a command failed."""
        result = self.run(line, *words, **options)
        assert (result.returncode, result.stderr.count("\n")) == (status, 1), result.stderr
        return result.stderr

    def settings(self, *words, **options):
        """What `serve --check-values` prints, as a dictionary."""
        lines = self.output("serve --check-values", *words, **options).decode().splitlines()
        return dict(line.split(" = ", 1) for line in lines)


def split_frames(stream):
    """Each frame of an ANSI stream with what came before it, and then what follows the last."""
    *frames, rest = stream.split(FRAME_END)
    assert all(frame.count(FRAME_BEGIN) == 1 for frame in frames) and FRAME_BEGIN not in rest
    return [frame + FRAME_END for frame in frames], rest
