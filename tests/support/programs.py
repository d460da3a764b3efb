"""Programs that some tests need and a developer may not have."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def unavailable(reason):
    """Skip the test, except in CI, where everything must run."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


def require(*names):
    """The path of the first of these programs that is installed."""
    for name in names:
        if path := shutil.which(name):
            return path
    return unavailable(f"{' or '.join(names[:2])} is not installed")


def require_daemon(kind):
    """A throwaway PostgreSQL or Redis, for a `with` statement to start."""
    try:
        return kind()
    except FileNotFoundError as error:
        return unavailable(str(error))
