#!/usr/bin/python3
"""Times `render` and `encode` on small and large inputs, start-up apart.

usage: commands_bench.py [BUILD_FOLDER]
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PROGRAM = Path(sys.argv[1] if len(sys.argv) > 1 else os.environ.get("TTYSCAPE_BUILD", "build"),
               "ttyscape").resolve()
TRIES = 3

# Options, and frames to time.
RENDERS = [("fly --size 120x40 --format ppm", 600), ("fly --size 120x40 --format ansi", 600),
           ("fly --size 120x40 --format cast", 600), ("run --size 120x40 --format ansi", 600),
           ("fly --size 380x126 --format ansi", 60), ("fly --pixels 1920x1080 --format ppm", 20),
           ("fly --pixels 1920x1080 -o %d.png", 4)]
# The input's size, the output's, and frames to time.
ENCODES = [("240x160", "120x40", 600), ("640x360", "120x40", 200), ("1920x1080", "120x40", 40),
           ("760x504", "380x126", 100)]


def run(line, folder, source=os.devnull):
    """The least wall and CPU seconds of a few tries."""
    tries = []
    for _ in range(TRIES):
        with open(source, "rb") as stdin:
            before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.monotonic()
            subprocess.run([PROGRAM, *line.split()], cwd=folder, stdin=stdin,
                           stdout=subprocess.DEVNULL, check=True)
            after = resource.getrusage(resource.RUSAGE_CHILDREN)
            tries.append((time.monotonic() - start, sum(after[:2]) - sum(before[:2])))
    return [min(column) for column in zip(*tries)]


def report(name, frames, one, many):
    wall, cpu = (1000 * (more - first) / frames for first, more in zip(one, many))
    print(f"{name:46} {1000 * one[0]:11.0f} {wall:10.2f} {cpu:10.2f}", flush=True)


def main(folder):
    print(f"{'':46} first frame  ms a frame  CPU ms")
    for options, frames in RENDERS:
        report("render " + options, frames,
               *(run(f"render {options} --seed 1 --frames {n}", folder) for n in (1, frames + 1)))
    clip = Path(folder, "clip.ppm")
    for pixels, size, frames in ENCODES:
        times = []
        for count in (1, frames + 1):
            subprocess.run([PROGRAM, "render", "fly", "--seed", "1", "--pixels", pixels,
                            "--frames", str(count), "-o", clip], check=True)
            times.append(run(f"encode --size {size}", folder, clip))
        report(f"encode {pixels} pixels to {size}", frames, *times)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch)
