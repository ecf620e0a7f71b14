"""Which addresses reach this machine."""

import ipaddress
import os
import socket
from collections.abc import Iterable

import ifaddr

from bootstrapping.errors import InputError

EVERY_INTERFACE = ("0.0.0.0", "::")
# Interfaces that containers and VPNs add, which a phone on the Wi-Fi cannot reach.
VIRTUAL_PREFIXES = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "bridge")


def listen(host: str, port: int, count: int) -> list[socket.socket]:
    """So many sockets on one port. Linux deals connections among them.

    On one socket, one process would accept most connections, and keep them.
    """
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        # Sockets that share a port would share it with another site too, so one that does not
        # tries it first. It never listens: a connection that it took would be reset as it closed.
        with socket.socket(family) as trial:
            if os.name == "posix":  # On Windows this would let it take a port that is in use.
                trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            trial.bind((host, port))
            address = trial.getsockname()
        return [
            socket.create_server(
                address, family=family, reuse_port=count > 1, dualstack_ipv6=address[0] == "::"
            )
            for _ in range(count)
        ]
    except OSError as error:
        raise InputError(
            f"Cannot listen on {host}:{port}: {error.strerror}. Choose another --host or --port."
        ) from error


def interfaces() -> list[tuple[str, str]]:
    """Each address of this machine, after the name of its interface."""
    return [
        (adapter.nice_name, address.ip if isinstance(address.ip, str) else address.ip[0])
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
    ]


def reachable_hosts(host: str, interfaces: Iterable[tuple[str, str]]) -> list[str]:
    """Hosts that reach a server listening on `host`, the likeliest for a phone first."""
    if host not in EVERY_INTERFACE:
        return [_in_a_link(host)]

    def unlikeliness(interface: tuple[str, str]) -> tuple[bool, ...]:
        name, address = interface[0], ipaddress.ip_address(interface[1])
        return (
            address.is_loopback,
            address.is_link_local,
            name.startswith(VIRTUAL_PREFIXES),
            address.version == 6,
            not str(address).startswith("192.168."),
        )

    # A link cannot name a link-local IPv6 address.
    return [
        _in_a_link(address)
        for _, address in sorted(interfaces, key=unlikeliness)
        if ":" not in address or (host == "::" and not ipaddress.ip_address(address).is_link_local)
    ] or ["127.0.0.1"]


def is_loopback(host: str) -> bool:
    return host in ("localhost", "[::1]", "::1") or host.startswith("127.")


def _in_a_link(host: str) -> str:
    return f"[{host}]" if ":" in host else host
