"""Settings that take more than reading a variable."""

import secrets
from pathlib import Path
from urllib.parse import urlsplit


def stored_secret_key(path: Path) -> str:
    """The key in this file, generated on first use. Sessions, and so guests, depend on it."""
    path.touch(mode=0o600)
    if not path.read_text().strip():
        # Processes that start together each add a line, and all use the first.
        with path.open("a") as file:
            file.write(secrets.token_urlsafe(50) + "\n")
    return path.read_text().strip().splitlines()[0]


def origin_of(public_url: str) -> tuple[str, str]:
    """The origin, as a browser writes it, and the host name of a site's address.

    >>> origin_of(" https://Hanoi.example.org:443/ ")
    ('https://hanoi.example.org', 'hanoi.example.org')
    """
    if not public_url.strip():
        return "", ""
    url = urlsplit(public_url.strip().lower())
    if url.scheme not in ("http", "https") or not url.hostname or url.path.strip("/"):
        raise SystemExit(
            f"HANOI_PUBLIC_URL must look like https://hanoi.example.org, not {public_url!r}."
        )
    default_port = ":443" if url.scheme == "https" else ":80"
    return f"{url.scheme}://{url.netloc.removesuffix(default_port)}", url.hostname
