"""Where a webhook may be sent: to a public address, or to a network that the operator lists."""

import re
import socket
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from urllib.parse import urlsplit

from games.models.webhook import LONGEST_URL

Address = IPv4Address | IPv6Address
Networks = Sequence[IPv4Network | IPv6Network]

GLOBAL_IPV6 = IPv6Network("2000::/3")
NAT64 = IPv6Network("64:ff9b::/96")
#: `is_global` lets some of these through, and which depends on the release of Python.
NOT_PUBLIC = [
    ip_network(each)
    for each in (
        "168.63.129.16",  # Azure's address for a machine's own host
        "192.0.0.0/24",  # protocol assignments
        "192.88.99.0/24",  # 6to4 relays
        "2001::/23",  # protocol assignments, Teredo among them
        "2002::/16",  # 6to4, which can hold any IPv4 address
        "3fff::/20",  # documentation
    )
]
HOST_NAME = re.compile(r"(?=.{1,253}$)([\w-]{1,63}\.)*[\w-]{1,63}\.?", re.ASCII)


def may_reach(address: Address, listed: Networks) -> bool:
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        address = address.ipv4_mapped
    return _is_public(address) or any(address in network for network in listed)


def _is_public(address: Address) -> bool:
    if address in NAT64:
        return _is_public(IPv4Address(address.packed[-4:]))
    if isinstance(address, IPv6Address) and address not in GLOBAL_IPV6:
        return False
    excluded = address.is_multicast or any(address in network for network in NOT_PUBLIC)
    return address.is_global and not excluded


def url_fault(url: str, listed: Networks) -> str | None:
    """What can be told with no look-up. A name's addresses are checked at each delivery."""
    if len(url) > LONGEST_URL or not re.fullmatch("[!-~]+", url) or "\\" in url:
        return f"Give a URL of up to {LONGEST_URL} ASCII characters, with no space or backslash."
    try:
        parts = urlsplit(url)
        host, port = parts.hostname or "", parts.port
    except ValueError:
        return "Its host or port is malformed. Give a URL such as https://bot.example.org/trey."
    known = _addresses_meant_by(host)
    if (
        parts.scheme not in ("http", "https")
        or port == 0
        or not (known or HOST_NAME.fullmatch(host))
    ):
        return "Give a URL such as https://bot.example.org/trey."
    if "@" in parts.netloc:
        return "Leave out the user and password. Each delivery is signed with a secret."
    if known and not any(may_reach(address, listed) for address in known):
        return (
            "That address is not public. Give one that is, "
            "or ask whoever runs this server to list it in TREY_WEBHOOK_NETWORKS."
        )
    return None


def _addresses_meant_by(host: str) -> list[Address]:
    if host.rstrip(".").rpartition(".")[2] == "localhost":
        return [IPv4Address("127.0.0.1"), IPv6Address("::1")]
    with suppress(ValueError):
        return [ip_address(host)]
    # As a resolver would, this reads 2130706433 and 0x7f.1 as addresses.
    with suppress(OSError):
        return [IPv4Address(socket.inet_aton(host))]
    return []
