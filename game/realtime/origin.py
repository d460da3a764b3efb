"""Keeps other sites' pages from opening a socket with a player's cookie."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.http.request import split_domain_port, validate_host


def is_own_origin(scope: Mapping[str, Any]) -> bool:
    """Django's CSRF rule. Channels' validator ignores port and scheme, and `*` turns it off."""
    headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
    host, origin = headers.get(b"host", ""), headers.get(b"origin")
    domain, _ = split_domain_port(host)
    scheme = "https" if scope.get("scheme") == "wss" else "http"
    own_origins = [f"{scheme}://{host}", *settings.CSRF_TRUSTED_ORIGINS]
    return bool(domain) and validate_host(domain, settings.ALLOWED_HOSTS) and origin in own_origins
