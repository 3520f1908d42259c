"""This computer's own address on its network, which the system is asked for."""

import re
from ipaddress import ip_address

import ifaddr

LOOPBACK = "127.0.0.1"
# The adapters of containers, virtual machines and tunnels, which a phone nearby cannot reach.
_VIRTUAL = re.compile(r"^(docker|br-|veth|virbr|vmnet|u?tun|tap|wg|zt)|virtual|vpn|tailscale", re.I)


def own_address() -> str:
    """The IPv4 address at which others on the network are likeliest to reach this computer."""
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), not each.ip.startswith("192.168."), each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
        and not (ip_address(each.ip).is_loopback or ip_address(each.ip).is_link_local)
    ]
    return min(found)[-1] if found else LOOPBACK
