#!/usr/bin/env python3
"""Runs cardref from a clone, installing what it needs into .venv the first time.

python run.py demo          any cardref command, with its arguments
python run.py test          the tests; further arguments go to pytest
python run.py lint          ruff, mypy and import-linter
python run.py wheel         builds a wheel, and tries it in a new environment
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
TOOLS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(TOOLS / "python")
VERSION = (ROOT / ".python-version").read_text().strip()


def call(*command: str) -> None:
    """Its output goes to standard error, which leaves standard output to `--json`."""
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
        sys.exit(f"This failed: {' '.join(command)}")


def is_right(*python: str) -> bool:
    """Whether a command is the Python of .python-version, the newest that ONNX Runtime is built for."""
    check = f"import sys; sys.exit(not sys.version.startswith('{VERSION}.'))"
    return bool(shutil.which(python[0])) and not subprocess.call(
        [*python, "-c", check], cwd=ROOT, stderr=subprocess.DEVNULL
    )


def make_venv() -> None:
    """One that was made with another Python is replaced."""
    if is_right(PYTHON) and shutil.which("pip", path=TOOLS):
        return
    for python in ([sys.executable], [f"python{VERSION}"], ["py", f"-{VERSION}"]):
        if is_right(*python):
            call(*python, "-m", "venv", "--clear", str(VENV))
            return
    sys.exit(f"cardref needs Python {VERSION}. Install it from python.org, beside any other, and try again.")


def install(extras: str) -> None:
    """Installs again only when pyproject.toml has changed."""
    stamp = VENV / hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + extras.encode()).hexdigest()
    if stamp.exists():
        return
    make_venv()
    print(
        f"Installing cardref{extras} into {VENV}. This is done once, and may take minutes.", file=sys.stderr
    )
    call(PYTHON, "-m", "pip", "install", "--quiet", "--editable", f".{extras}")
    stamp.touch()


def install_browser() -> None:
    if shutil.which("chromium"):
        return
    if hasattr(os, "geteuid") and os.geteuid() == 0 and shutil.which("apt-get"):
        call("apt-get", "update", "-qq")
        call("apt-get", "install", "-qq", "-y", "chromium")
    else:
        call(PYTHON, "-m", "playwright", "install", "chromium")


def install_stream_server() -> None:
    """Puts mediamtx, the RTSP server that the tests use, on the PATH."""
    home = VENV / "stream-server"
    os.environ["PATH"] += "".join(os.pathsep + str(home / folder) for folder in ("bin", "Library/bin"))
    if shutil.which("mediamtx"):
        return
    if conda := next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None):
        call(conda, "create", "-qy", "-p", str(home), "--override-channels", "-c", "conda-forge", "mediamtx")
    else:
        print("The tests of network cameras will fail: install mediamtx, or micromamba.", file=sys.stderr)


def main(arguments: list[str]) -> int:
    command = arguments[0] if arguments else ""
    if command == "lint":
        install("[dev,train]")
        for tool, *options in (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]):
            call(str(TOOLS / tool), *options)
        return 0
    if command == "test":
        install("[dev,train]")
        install_browser()
        install_stream_server()
        # A file's tests stay on one worker, and share its fixtures. `-n0` runs them all in one process.
        return subprocess.call([PYTHON, "-m", "pytest", "-n2", "--dist=loadfile", *arguments[1:]], cwd=ROOT)
    if command == "wheel":
        install("[dev,train]")
        return subprocess.call([PYTHON, ".ci/check_wheel.py"], cwd=ROOT)
    install("[train]" if command in ("train", "learn-deck") else "")
    if os.name != "nt":
        os.execv(PYTHON, [PYTHON, "-m", "cardref", *arguments])
    with subprocess.Popen([PYTHON, "-m", "cardref", *arguments]) as cardref:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for cardref, which stops in good order
        return cardref.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
