#!/usr/bin/env python3
"""Run, test or lint Hanoi Race from a checkout. Needs nothing but Python.

python3 scripts/dev.py run [--lan] [--port 8000]
python3 scripts/dev.py test [pytest's arguments]
python3 scripts/dev.py lint
"""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(BIN / "python")
SOCKETIO = "bench/baselines/socketio"

# What pip installs for each command. Playing needs none of the test tools.
NEEDS = {
    "run": ["--editable", ".", "--constraint", "requirements.txt"],
    "test": ["--requirement", "requirements.txt"],
    "lint": ["--requirement", "requirements.txt", "--requirement", "requirements-lint.txt"],
}
# Many tests wait on a countdown, so even two cores gain from three workers. Reordering
# would put the files with few tests last, and those are the slow ones.
IN_PARALLEL = ["--numprocesses", "3", "--dist", "loadscope", "--no-loadscope-reorder"]
ON_POSTGRESQL_AND_REDIS = [
    "--ds",
    "tests.settings_scale",
    "tests/store",
    "tests/realtime",
    "tests/web",
]


def main(arguments: list[str]) -> None:
    if not arguments or arguments[0] not in NEEDS:
        print(__doc__)
        sys.exit(0 if arguments in (["-h"], ["--help"]) else 2)
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Hanoi Race needs Python 3.11 or newer; this is {sys.version.split()[0]}.")
    command, *rest = arguments
    install(command)
    if command == "run":
        become(str(ROOT / "manage.py"), "serve", *rest)
    elif command == "test":
        os.chdir(ROOT)
        if not rest:
            call(PYTHON, "-m", "pytest", *IN_PARALLEL)
        become("-m", "pytest", *(rest or [*IN_PARALLEL, *ON_POSTGRESQL_AND_REDIS]))
    else:
        lint()


def install(command: str) -> None:
    """Bring .venv up to date, unless it already holds what the requirement files ask for."""
    files = [ROOT / "pyproject.toml", *sorted(ROOT.glob("requirements*.txt"))]
    wanted = hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
    stamp = VENV / f"installed-for-{command}"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing what is needed into .venv. This happens once.", file=sys.stderr)
    if not shutil.which("pip", path=BIN):
        call(sys.executable, "-m", "venv", str(VENV))
    call(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *NEEDS[command])
    stamp.write_text(wanted)


def lint() -> None:
    npm = shutil.which("npm") or sys.exit("Linting the JavaScript needs Node.js and npm.")
    with tempfile.TemporaryDirectory() as scratch:
        # The checks load Django's settings, which would make a data folder for the user.
        os.environ["HANOI_DATA_DIR"] = scratch
        call(PYTHON, "-m", "ruff", "check")
        call(PYTHON, "-m", "ruff", "format", "--check")
        call(PYTHON, "-m", "mypy")
        call(str(BIN / "lint-imports"))
        call(PYTHON, "manage.py", "makemigrations", "--check", "--dry-run")
    call(npm, "ci", "--no-audit", "--no-fund")
    # Only for its types, so nothing is compiled.
    call(npm, "install", "--ignore-scripts", "--no-audit", "--no-fund", "--prefix", SOCKETIO)
    call(npm, "run", "lint")


def call(*command: str) -> None:
    if status := subprocess.call(command, cwd=ROOT):
        sys.exit(status)


def become(*arguments: str) -> None:
    """Hand this process over to the environment's Python, so that signals reach it directly."""
    if os.name == "nt":
        sys.exit(subprocess.call([PYTHON, *arguments]))
    os.execv(PYTHON, [PYTHON, *arguments])


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
