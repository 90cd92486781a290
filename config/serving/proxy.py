"""Middleware that lets the code behind it see a proxied request as its client made it.

After it, `REMOTE_ADDR`, the scheme and the host are the client's. Nothing else reads the
`X-Forwarded-*` headers, and they count only when a trusted proxy sends them.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponseBadRequest, HttpResponseBase


class TrustProxies:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        if not settings.TRUSTED_PROXIES:
            raise MiddlewareNotUsed
        self.get_response = get_response
        self.scheme, _, self.host = settings.PUBLIC_URL.partition("://")
        self.identify = lru_cache(maxsize=4096)(_identify)

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        meta = request.META
        if self.identify(meta["REMOTE_ADDR"])[1]:
            meta["REMOTE_ADDR"] = self.client(
                meta["REMOTE_ADDR"], meta.get("HTTP_X_FORWARDED_FOR", "")
            )
            scheme = meta.get("HTTP_X_FORWARDED_PROTO", self.scheme).rpartition(",")[2].strip()
            if scheme in ("http", "https"):
                meta["wsgi.url_scheme"] = scheme
            if self.host:
                meta["HTTP_HOST"] = self.host
        elif _would_be_redirected_for_ever(request):
            return HttpResponseBadRequest(
                f"This request came through a proxy at {meta['REMOTE_ADDR']}, which Trey does not "
                "trust. If the proxy is yours, add that address to TREY_TRUSTED_PROXIES.\n",
                content_type="text/plain",
            )
        return self.get_response(request)

    def client(self, proxy: str, forwarded_for: str) -> str:
        """The nearest hop that is no proxy of ours. What lies beyond it, the client made up."""
        client = proxy
        for hop in reversed(forwarded_for.split(",")):
            address, trusted = self.identify(hop.strip()[:64])
            client = address or client
            if not trusted:
                break
        return client


def _would_be_redirected_for_ever(request: HttpRequest) -> bool:
    """It is on HTTPS already, so a redirect there would come back through the same proxy."""
    return (
        settings.SECURE_SSL_REDIRECT
        and request.META.get("HTTP_X_FORWARDED_PROTO") == "https"
        and not any(re.search(path, request.path[1:]) for path in settings.SECURE_REDIRECT_EXEMPT)
    )


def _identify(hop: str) -> tuple[str, bool]:
    """The hop's plain address, or "" if it has none, and whether it is a trusted proxy."""
    if (address := _address_in(hop)) is None:
        return "", False
    return str(address), any(address in network for network in settings.TRUSTED_PROXIES)


def _address_in(hop: str) -> IPv4Address | IPv6Address | None:
    # Some proxies add the client's port: 192.0.2.1:4711, [2001:db8::1]:4711.
    if hop.startswith("["):
        hop = hop[1:].partition("]")[0]
    elif hop.count(":") == 1:
        hop = hop.partition(":")[0]
    try:
        address = ip_address(hop.partition("%")[0])
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
