"""Builds a wheel, installs it outside the checkout with no extras, and runs the demo and a replay from it.

Give a requirement, such as `git+file:///path/to/cardref`, to try that instead.
"""

import json
import os
import re
import subprocess
import sys
import threading
import venv
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, build_opener
from zipfile import ZipFile

ROOT = Path(__file__).resolve().parents[1]
# The folders that are shipped, with their names in the wheel.
SHIPPED = {
    "cardref": "cardref",
    "referee": "referee",
    "vision": "vision",
    "models": "cardref_models",
    "datasets": "cardref_datasets",
}
FILMING = "from cardref.simulator import demo_film; demo_film('speed').save('clip.mp4', end=5, quick=True)"


def output(*command: str | Path, cwd: Path = ROOT) -> str:
    return subprocess.run(command, cwd=cwd, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def build(folder: Path) -> Path:
    """By way of a source distribution, so that nothing left in build/ gets in."""
    output(sys.executable, "-m", "build", "--quiet", "--outdir", folder)
    [wheel] = folder.glob("*.whl")
    tracked = (path.split("/", 1) for path in output("git", "ls-files", "-z", *SHIPPED).split("\0") if path)
    with ZipFile(wheel) as files:
        missing = {f"{SHIPPED[top]}/{rest}" for top, rest in tracked} - set(files.namelist())
    assert not missing, f"pyproject.toml leaves these out of the wheel: {sorted(missing)}"
    return wheel


def try_replay(tools: Path, folder: Path) -> None:
    output(tools / "python", "-c", FILMING, cwd=folder)
    replay = subprocess.run(
        [tools / "cardref", "replay", "clip.mp4", "--game", "speed", "--json"],
        cwd=folder,
        env=os.environ | {"LD_DEBUG": "files"},  # Linux then names every library that is loaded
        capture_output=True,
    )
    assert replay.returncode == 0, replay.stderr[-2000:]
    assert json.loads(replay.stdout)["moves"][0]["cards"] == "6S 7D"
    assert b"libGL.so" not in replay.stderr, "A computer without a screen has no libGL."


def try_demo(tools: Path, folder: Path) -> None:
    command = [str(tools / "cardref"), "demo", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True, errors="replace") as demo:
        try:
            assert demo.stderr
            address = re.search(r"http://\S+", first := demo.stderr.readline())
            assert address, first + demo.stderr.read()
            assert b"main.js" in build_opener(ProxyHandler({})).open(address[0], timeout=30).read()
            # It goes on serving when the film is over, so a demo that sees nothing must be stopped.
            patience = threading.Timer(120, demo.terminate)
            patience.daemon = True
            patience.start()
            assert any("Ann played" in line for line in demo.stderr), "The demo called no move."
        finally:
            demo.terminate()


def main() -> None:
    with TemporaryDirectory(prefix="cardref-wheel-", ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        os.environ["CARDREF_DATA"] = str(folder / "data")
        requirement = sys.argv[1] if sys.argv[1:] else build(folder)
        venv.create(folder / "venv", symlinks=os.name != "nt")
        tools = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
        pip = (
            sys.executable,
            "-m",
            "pip",
            "--python",
            tools / ("python.exe" if os.name == "nt" else "python"),
        )
        output(*pip, "install", "--quiet", "--no-compile", requirement, cwd=folder)
        assert "torch" not in output(*pip, "list", cwd=folder)
        try_replay(tools, folder)
        try_demo(tools, folder)
    print(f"{Path(requirement).name} runs the demo and a replay.")


if __name__ == "__main__":
    main()
