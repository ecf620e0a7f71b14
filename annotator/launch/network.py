"""Which addresses reach this machine."""

import ipaddress
import socket
from collections.abc import Iterable

import ifaddr

from bootstrapping.errors import InputError

EVERY_INTERFACE = ("0.0.0.0", "::")
# Interfaces that containers and VPNs add, which a phone on the Wi-Fi cannot reach.
VIRTUAL_PREFIXES = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "bridge")


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        raise InputError(
            f"Cannot listen on {host}:{port}: {error.strerror}. Choose another --host or --port."
        ) from error


def shared(listener: socket.socket, count: int) -> list[socket.socket]:
    """Sockets in place of the one that found the port free. Linux deals connections among them.

    On one socket, one process would accept most connections, and keep them.
    """
    address, family = listener.getsockname(), listener.family
    listener.close()
    return [socket.create_server(address, family=family, reuse_port=True) for _ in range(count)]


def interfaces() -> list[tuple[str, str]]:
    """The name and IPv4 address of each network interface."""
    return [
        (adapter.nice_name, address.ip)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str)
    ]


def reachable_hosts(host: str, interfaces: Iterable[tuple[str, str]]) -> list[str]:
    """Hosts that reach a server listening on `host`, the likeliest for a phone first."""
    if host not in EVERY_INTERFACE:
        return [f"[{host}]" if ":" in host else host]

    def unlikeliness(interface: tuple[str, str]) -> tuple[bool, ...]:
        name, address = interface[0], ipaddress.ip_address(interface[1])
        return (
            address.is_loopback,
            address.is_link_local,
            name.startswith(VIRTUAL_PREFIXES),
            not str(address).startswith("192.168."),
        )

    return [address for _, address in sorted(interfaces, key=unlikeliness)] or ["127.0.0.1"]


def is_loopback(host: str) -> bool:
    return host in ("localhost", "[::1]", "::1") or host.startswith("127.")
