"""Where others on the local network can reach this machine. The system is asked, and nothing is sent."""

import re
from ipaddress import IPv4Address

import ifaddr

_VIRTUAL = re.compile(r"docker|br-|bridge|veth|virbr|vmnet|vbox|virtual|vmware|u?tun|tap|wg|tailscale|zt", re.I)


def local_addresses() -> list[str]:
    """The likeliest first: a real adapter's before a virtual one's, and a home network's before any other."""
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), IPv4Address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    ranked = sorted(
        (is_virtual, address.is_link_local, not address.is_private, address.packed[0] != 192, str(address))
        for is_virtual, address in found
        if not address.is_loopback
    )
    return [address for *_, address in ranked]
