"""This computer's addresses on the local network."""

from collections.abc import Iterable
from ipaddress import IPv4Address

import ifaddr

# Adapters of containers, virtual machines and VPNs, which a friend's phone cannot reach.
VIRTUAL = ("br-", "bridge", "docker", "hyper-v", "tailscale", "tun", "utun", "v", "wg")


def lan_addresses() -> list[str]:
    return likeliest_first(
        (adapter.nice_name, each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    )


def likeliest_first(adapters: Iterable[tuple[str, str]]) -> list[str]:
    """
    >>> likeliest_first([("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("wlan0", "192.168.1.7")])
    ['192.168.1.7', '172.17.0.1']
    """
    addresses = [(name.lower(), IPv4Address(text)) for name, text in adapters]
    ranked = sorted(
        (name.startswith(VIRTUAL), not address.is_private, str(address))
        for name, address in addresses
        if not (address.is_loopback or address.is_link_local)
    )
    return [address for *_, address in ranked]
