"""The game's code: this checkout's, or a commit's."""

import contextlib
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bench.processes import ROOT


@dataclass(frozen=True)
class Version:
    name: str
    folder: Path


CHECKOUT = Version("Hanoi Race", ROOT)


@contextlib.contextmanager
def exported(commit: str) -> Iterator[Version]:
    """A commit's files, in a temporary folder."""
    try:
        short = _git("rev-parse", "--verify", "--short", f"{commit}^{{commit}}").decode().strip()
    except FileNotFoundError:
        raise SystemExit(f"Exporting {commit} needs git, which is not installed.") from None
    except subprocess.CalledProcessError:
        raise SystemExit(f"There is no commit {commit} in {ROOT}.") from None
    with tempfile.TemporaryDirectory(prefix="hanoi-commit-") as folder:
        subprocess.run(["tar", "-xf", "-"], input=_git("archive", short), cwd=folder, check=True)
        yield Version(f"commit {short}", Path(folder))


def _git(*arguments: str) -> bytes:
    return subprocess.run(["git", *arguments], cwd=ROOT, capture_output=True, check=True).stdout
