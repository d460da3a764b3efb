"""Who is really calling, for pages and sockets alike, when a reverse proxy stands in front."""

from collections.abc import Iterable, Sequence
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from typing import Any

Network = IPv4Network | IPv6Network


def networks(entries: Iterable[str]) -> list[Network]:
    try:
        return [ip_network(entry.strip()) for entry in entries if entry.strip()]
    except ValueError as error:
        raise SystemExit(f"HANOI_TRUSTED_PROXIES takes addresses and networks: {error}") from None


def as_forwarded(scope: dict[str, Any], proxies: Sequence[Network]) -> dict[str, Any]:
    """An ASGI scope with the address and scheme that a trusted proxy reports.

    Daphne's own option believes any caller, and takes the address that the client wrote itself.
    """
    if not scope.get("client") or not _is_trusted(scope["client"][0], proxies):
        return scope
    address = scope["client"][0]
    # Each proxy appends its caller, so only entries that a trusted one added can be believed.
    for hop in reversed(_values(scope, b"x-forwarded-for")):
        if not _is_trusted(address, proxies) or not _is_address(hop):
            break
        address = hop
    forwarded = {**scope, "client": (address, 0)}
    if _values(scope, b"x-forwarded-proto")[-1] == "https":
        forwarded["scheme"] = "wss" if scope["type"] == "websocket" else "https"
    return forwarded


def _values(scope: dict[str, Any], header: bytes) -> list[str]:
    joined = b",".join(value for name, value in scope["headers"] if name == header)
    return [each.strip() for each in joined.decode("latin-1").split(",")]


def _is_trusted(address: str, proxies: Sequence[Network]) -> bool:
    return any(_is_address(address) and ip_address(address) in each for each in proxies)


def _is_address(text: str) -> bool:
    try:
        ip_address(text)
    except ValueError:
        return False
    return True
