from types import SimpleNamespace

import psutil
import pytest
from ifaddr import IP, Adapter

from game.core.errors import BadInput
from scenes.phones.addresses import USUAL_PORT, home_addresses, listen, site


def adapter(name, *addresses):
    return Adapter(name, name, [IP(address, 24, name) for address in addresses])


def test_home_networks_come_first_and_virtual_adapters_last(adapters):
    adapters += [
        adapter("docker0", "172.17.0.1"),
        adapter("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        adapter("eth0", "10.0.0.7"),
        adapter("wlan0", "192.168.1.20", ("fe80::1", 0, 2)),
    ]
    assert home_addresses() == ["192.168.1.20", "10.0.0.7", "192.168.56.1", "172.17.0.1"]


@pytest.mark.parametrize("wifi", ["192.168.1.20", "10.9.9.9", "172.20.10.2", "100.70.1.2"])
@pytest.mark.parametrize(
    "other", ["TAP-Windows Adapter V9", "nordlynx", "lxdbr0", "waydroid0", "tailscale0", "utun4", "unheard-of0"]
)
def test_the_real_wi_fi_outranks_any_other_adapter(adapters, wifi, other):
    adapters += [adapter(other, "192.168.0.2"), adapter("wlp3s0", wifi)]
    assert home_addresses() == [wifi, "192.168.0.2"]


@pytest.mark.parametrize(
    ("address", "is_busy", "ports"),
    [("192.168.1.20", False, [USUAL_PORT]), ("192.168.1.20", True, [USUAL_PORT, 0]), ("192.168.1.20:0", False, [0])],
)
def test_the_usual_port_is_tried_first_unless_one_is_named(monkeypatch, address, is_busy, ports):
    tried = []

    def create_server(at, family):
        tried.append(at[1])
        if is_busy and at[1]:
            raise OSError

    monkeypatch.setattr("socket.create_server", create_server)
    listen(address)
    assert tried == ports


def test_an_unplugged_adapter_is_not_offered_though_it_keeps_its_address(adapters, monkeypatch):
    # Windows gives an adapter its maker's description, and its addresses the name that the player sees.
    adapters += [
        Adapter("{1}", "Realtek PCIe GbE Family Controller", [IP("192.168.0.5", 24, "Ethernet")]),
        Adapter("{2}", "Intel(R) Wi-Fi 6 AX201", [IP("192.168.1.20", 24, "Wi-Fi")]),
    ]
    states = {"Ethernet": SimpleNamespace(isup=False), "Wi-Fi": SimpleNamespace(isup=True)}
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    assert home_addresses() == ["192.168.1.20"]


def test_loopback_unconfigured_and_public_addresses_are_never_offered(adapters):
    adapters += [adapter("lo", "127.0.0.1"), adapter("eth0", "169.254.3.4"), adapter("eth1", "203.0.113.9")]
    assert home_addresses() == []


@pytest.mark.parametrize("address", ["127.0.0.1", " localhost ", "127.0.0.1:0"])
def test_any_free_port_is_taken_unless_one_is_named(address):
    with listen(address) as listener:
        assert site(listener) == f"127.0.0.1:{listener.getsockname()[1]}"
        assert listener.getsockname()[1]


def test_a_named_port_is_the_one_asked_for(busy_address):
    with pytest.raises(OSError):
        listen(busy_address)


@pytest.mark.parametrize(
    "address",
    ["", "kitchen", "1.2.3", "0.0.0.0", "::", "224.0.0.1", "127.0.0.1:", "127.0.0.1:70000", "127.0.0.1:x", "\0"],
)
def test_what_is_not_one_address_is_refused_before_anything_is_bound(address, monkeypatch):
    monkeypatch.setattr("socket.create_server", lambda *_, **__: pytest.fail("it was bound"))
    with pytest.raises(BadInput, match=r"the phones' (host|port) must be"):
        listen(address)
