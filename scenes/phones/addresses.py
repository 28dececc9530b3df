"""Where phones can reach this computer."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address, ip_address, ip_network

import ifaddr
import psutil

from game.core.errors import BadInput, quoted

_HOME_NETWORKS = tuple(map(ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
"""The private networks, with the likeliest first."""
_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vbox", "virtual", "vmnet", "vmware", "tun", "vpn", "wg")
"""Adapters with these in their names seldom lead to a phone."""


def home_addresses() -> list[str]:
    """Return this computer's addresses on private networks, the likeliest first. Nothing is sent to find them."""
    found: list[tuple[bool, int, str]] = []
    with suppress(OSError):
        # An unplugged adapter keeps its address on Windows, and ifaddr doesn't say which those are.
        unplugged = {name for name, state in psutil.net_if_stats().items() if not state.isup}
        for adapter in ifaddr.get_adapters():
            is_virtual = any(word in adapter.nice_name.lower() for word in _VIRTUAL)
            for address in (ip.ip for ip in adapter.ips if isinstance(ip.ip, str) and ip.nice_name not in unplugged):
                ranks = (i for i, network in enumerate(_HOME_NETWORKS) if IPv4Address(address) in network)
                found += [(is_virtual, rank, address) for rank in ranks]
    return list(dict.fromkeys(address for *_, address in sorted(found)))


def listen(address: str) -> socket.socket:
    """Listen on `ADDRESS:PORT`, or on any free port of `ADDRESS`. Raises `BadInput` if it is neither, or `OSError`."""
    host, port = _read(address)
    return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)


def site(listener: socket.socket) -> str:
    """Return a socket's address as a browser writes it: `192.168.1.20:41234`."""
    host, port, *_ = listener.getsockname()
    return (f"[{host}]" if ":" in host else host) + (f":{port}" if port != 80 else "")


def _read(address: str) -> tuple[str, int]:
    host = address.strip()
    port = "0"
    if host.count(":") == 1 or "]:" in host:
        host, _, port = host.rpartition(":")
    try:
        number = ip_address("127.0.0.1" if host.lower() == "localhost" else host.strip("[]"))
    except ValueError:
        raise BadInput(f"the phones' host must be an address such as 192.168.1.20, not {quoted(address)}") from None
    if number.is_unspecified or number.is_multicast:
        raise BadInput(f"the phones' host must be one address that a phone can open, not {quoted(address)}")
    if not (port.isdecimal() and len(port) <= 5 and int(port) < 2**16):
        raise BadInput(f"the phones' port must be a number up to 65535, not {quoted(port)}")
    return str(number), int(port)
