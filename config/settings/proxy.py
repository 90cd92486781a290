"""Where the service is reached from outside, and whose word is taken for a client's address."""

from ipaddress import IPv4Network, IPv6Network, ip_network
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port

from config.settings import environment
from config.settings.service import HOST


def _parse_origin(url: str) -> str:
    scheme, host, *rest = urlsplit(url.lower().removesuffix("/"))
    if scheme not in ("http", "https") or not split_domain_port(host)[0] or any(rest):
        raise ValueError
    return f"{scheme}://{host}"


def _parse_networks(networks: str) -> list[IPv4Network | IPv6Network]:
    return [ip_network(network.strip(), strict=False) for network in networks.split(",")]


PUBLIC_URL = environment.parsed(
    "TREY_PUBLIC_URL", "", _parse_origin, "like https://dice.example.org, with no path"
)
TRUSTED_PROXIES: list[IPv4Network | IPv6Network] = environment.parsed(
    "TREY_TRUSTED_PROXIES", [], _parse_networks, "addresses or networks, like 127.0.0.1,10.0.0.0/8"
)

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", f"[{HOST}]" if ":" in HOST else HOST]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(split_domain_port(urlsplit(PUBLIC_URL).netloc)[0])
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
elif HOST in ("0.0.0.0", "::"):
    # Open to a local network, whose devices know this machine by names that it cannot guess.
    ALLOWED_HOSTS = ["*"]

if PUBLIC_URL.startswith("https:"):
    if not TRUSTED_PROXIES:
        raise ImproperlyConfigured(
            "An https TREY_PUBLIC_URL needs TREY_TRUSTED_PROXIES, "
            "the address of the proxy that speaks HTTPS, such as 127.0.0.1."
        )
    CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = [r"^(healthz|metrics)/?$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60

SILENCED_SYSTEM_CHECKS = [
    # HSTS for subdomains, and preloading, would bind sites on the domain that are not Trey's.
    "security.W005",
    "security.W021",
]
