"""Which requests count as coming from one place."""

from ipaddress import IPv6Address, IPv6Network

from django.http import HttpRequest


def address_of(request: HttpRequest) -> str:
    """An IPv4 address, or the start of an IPv6 one's /64, all of which one household may hold."""
    address: str = request.META.get("REMOTE_ADDR", "")
    if ":" not in address:
        return address
    parsed = IPv6Address(address.partition("%")[0])
    return str(parsed.ipv4_mapped or IPv6Network((parsed, 64), strict=False).network_address)
