"""Where others on the local network can reach this machine. The system is asked, and nothing is sent."""

import re
import socket
from ipaddress import IPv4Address

import ifaddr

_VIRTUAL = re.compile(
    r"docker|br-|bridge|veth|cni|podman|lx[cd]|virbr|vmnet|vbox|virtual|vmware|hyper-v|wsl"
    r"|u?tun|tap|wg|wireguard|vpn|ppp|ipsec|tailscale|zt|zerotier|nordlynx",
    re.IGNORECASE,
)
_NOWHERE = ("192.0.2.1", 9)
"""An address that is set aside for examples, so only the default route leads to it."""


def default_route_address() -> str | None:
    """Connecting a UDP socket only picks a route."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(_NOWHERE)
            return str(probe.getsockname()[0])
    except OSError:
        return None


def local_addresses() -> list[str]:
    """The likeliest first. Windows lists adapters that are not connected, so the default route's comes before them."""
    routed = default_route_address()
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), IPv4Address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    ranked = sorted(
        (
            is_virtual or address.is_link_local,
            str(address) != routed,
            address.is_link_local,
            not address.is_private,
            str(address),
        )
        for is_virtual, address in found
        if not address.is_loopback
    )
    return [address for *_, address in ranked]
