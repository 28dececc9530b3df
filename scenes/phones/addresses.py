"""Where phones can reach this computer."""

import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address, ip_address, ip_network

import ifaddr
import psutil

from game.core.errors import BadInput, quoted

USUAL_PORT = 8735
"""This port is tried first, so that a firewall's rule for it goes on working."""

_HOME_NETWORKS = tuple(map(ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12", "100.64.0.0/10")))
"""The private networks, with the likeliest first. Some providers' routers hand out the last."""
_VIRTUAL = re.compile(
    "docker|podman|br-|bridge|veth|virbr|vbox|virtual|vmnet|vmware|lx[cd]br|incus|waydroid|^cni"
    "|tun|^tap|vpn|wg|wireguard|nordlynx|tailscale|zerotier|^zt|hamachi|^ppp"
)
"""Adapters with these in their names seldom lead to a phone."""
_PHYSICAL = re.compile("^wl|^en|^eth|wi-?fi|wireless|wlan|ethernet")


def home_addresses() -> list[str]:
    """Return this computer's addresses on private networks, the likeliest first. Nothing is sent to find them."""
    found: list[tuple[int, int, str]] = []
    with suppress(OSError):
        # An unplugged adapter keeps its address on Windows, and ifaddr doesn't say which those are.
        unplugged = {name for name, state in psutil.net_if_stats().items() if not state.isup}
        for adapter in ifaddr.get_adapters():
            for ip in adapter.ips:
                if isinstance(ip.ip, str) and ip.nice_name not in unplugged:
                    ranks = (i for i, network in enumerate(_HOME_NETWORKS) if IPv4Address(ip.ip) in network)
                    found += [(_adapter_rank(adapter.nice_name, ip.nice_name), rank, ip.ip) for rank in ranks]
    return list(dict.fromkeys(address for *_, address in sorted(found)))


def _adapter_rank(*names: str) -> int:
    """Return 0 for an adapter that is named as Wi-Fi or a cable is, 2 for a virtual one, and 1 for any other."""
    if any(_VIRTUAL.search(name.lower()) for name in names):
        return 2
    return 0 if any(_PHYSICAL.search(name.lower()) for name in names) else 1


def listen(address: str) -> socket.socket:
    """Listen on `ADDRESS:PORT`, or on the usual or else any free port of `ADDRESS`. Raises `BadInput` or `OSError`."""
    host, port = _read(address)
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if port is None and not ip_address(host).is_loopback:  # No firewall stands before loopback.
        with suppress(OSError):
            return socket.create_server((host, USUAL_PORT), family=family)
    return socket.create_server((host, port or 0), family=family)


def site(listener: socket.socket) -> str:
    """Return a socket's address as a browser writes it: `192.168.1.20:41234`."""
    host, port, *_ = listener.getsockname()
    return (f"[{host}]" if ":" in host else host) + (f":{port}" if port != 80 else "")


def _read(address: str) -> tuple[str, int | None]:
    host = address.strip()
    port = None
    if host.count(":") == 1 or "]:" in host:
        host, _, port = host.rpartition(":")
    try:
        number = ip_address("127.0.0.1" if host.lower() == "localhost" else host.strip("[]"))
    except ValueError:
        raise BadInput(f"the phones' host must be an address such as 192.168.1.20, not {quoted(address)}") from None
    if number.is_unspecified or number.is_multicast:
        raise BadInput(f"the phones' host must be one address that a phone can open, not {quoted(address)}")
    if port is None:
        return str(number), None
    if not (port.isdecimal() and len(port) <= 5 and int(port) < 2**16):
        raise BadInput(f"the phones' port must be a number up to 65535, not {quoted(port)}")
    return str(number), int(port)
