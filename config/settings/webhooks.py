"""Who may have webhooks, and what they may reach."""

from ipaddress import IPv4Network, IPv6Network, ip_network

from config.settings import environment

WEBHOOKS = environment.choice("TREY_WEBHOOKS", "managers", ("managers", "everyone", "off"))
#: A webhook may reach these although they are not public.
WEBHOOK_NETWORKS: tuple[IPv4Network | IPv6Network, ...] = environment.parsed(
    "TREY_WEBHOOK_NETWORKS",
    (),
    lambda text: tuple(ip_network(each.strip()) for each in text.split(",")),
    "networks with commas between, like 10.1.0.0/16,127.0.0.1",
)
#: Seconds for one attempt, from looking up the name to the end of the answer's headers.
#: Standard Webhooks recommends 15 to 30.
WEBHOOK_TIMEOUT = environment.integer("TREY_WEBHOOK_TIMEOUT", 20, least=1, most=60)
#: Events and changes that may wait for one endpoint. The largest import of results makes 80,000.
WEBHOOK_BACKLOG = environment.integer("TREY_WEBHOOK_BACKLOG", 100_000, least=1)
