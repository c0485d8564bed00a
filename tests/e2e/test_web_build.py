"""A build that cannot have xterm.js."""

import os
import shutil
import subprocess

import pytest

from harness import TOP


@pytest.mark.parametrize("npm, problem", [("", "npm is not installed"),
                                          (shutil.which("false"), "npm could not fetch it")])
def test_the_build_goes_on_and_the_package_does_not(tmp_path, npm, problem):
    def cmake(*arguments):
        result = subprocess.run(["cmake", *arguments], capture_output=True, text=True,
                                env={**os.environ, "DESTDIR": str(tmp_path / "root")})
        return result.returncode, " ".join(result.stderr.split())

    status, said = cmake("-S", TOP, "-B", tmp_path, f"-DTTYSCAPE_NPM={npm}")
    assert status == 0 and f"xterm.js, is left out: {problem}" in said
    assert cmake("--build", tmp_path, "--target", "ttyscape_web_assets")[0] == 0
    notice = (TOP / "client-scripts/web/left-out.html").read_bytes()
    assert notice in (tmp_path / "client-scripts/libttyscape_web_assets.a").read_bytes()
    status, said = cmake("--install", tmp_path, "--component", "etc")
    assert status != 0 and f"The package needs xterm.js, but {problem}" in said
