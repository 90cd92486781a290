"""The guard, as a pure function and with a stubbed resolver and connector. Nothing is sent."""

import socket
import threading
from ipaddress import ip_address, ip_network

import pytest

from games.webhooks.transport import NO_ADDRESS, may_reach, post, url_fault

PUBLIC, ALSO_PUBLIC = "93.184.216.34", "2606:4700::1111"
NOT_PUBLIC = """
    0.0.0.0 10.0.0.1 100.64.0.1 127.0.0.2 168.63.129.16 169.254.169.254 172.16.0.1 192.0.0.192
    192.0.2.1 192.88.99.1 192.168.1.1 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255
    :: ::1 ::10.0.0.1 ::ffff:10.0.0.1 ::ffff:0:10.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1 2001::1
    2001:db8::1 2002:a00:1:: 3fff::1 fc00::1 fd00:ec2::254 fe80::1%eth0 fec0::1 ff02::1
"""


def test_only_public_addresses_may_be_reached():
    assert [each for each in NOT_PUBLIC.split() if may_reach(ip_address(each), [])] == []
    for each in (PUBLIC, ALSO_PUBLIC, f"::ffff:{PUBLIC}", f"64:ff9b::{PUBLIC}"):
        assert may_reach(ip_address(each), [])


def test_a_listed_network_opens_that_network_alone():
    listed = [ip_network("10.0.0.0/24")]
    reached = [each for each in NOT_PUBLIC.split() if may_reach(ip_address(each), listed)]
    assert reached == ["10.0.0.1", "::ffff:10.0.0.1"]


def test_a_url_that_cannot_work_is_refused_at_once():
    hosts = (
        "localhost a.localhost. 10.0.0.1 [::1] 2130706433 0x7f.1 0 a..b a:0 a:99999 a:x [x u:p@a"
    )
    urls = [f"http://{host}/" for host in hosts.split()]
    urls += ["", "ftp://a/", "a.org", "http:///x", "http://a/ b", "http://é.org", "http://a\\@b/"]
    assert [url for url in [*urls, "http://a/" + "x" * 2000] if not url_fault(url, [])] == []
    for url in ("https://bot.example.org", "HTTP://a.org.:8080/x?y#z", f"http://[{ALSO_PUBLIC}]/"):
        assert url_fault(url, []) is None


def test_a_chats_own_webhook_is_refused_with_a_pointer_to_the_example_bot():
    chats = "discord.com canary.discord.com DiscordApp.com. hooks.slack.com:443 hooks.slack-gov.com"
    for host in chats.split():
        assert "docs/examples/chat_bot.py" in url_fault(f"https://{host}/api/webhooks/1/x", [])
    for host in ("discord.example.org", "myslack.com", "slack.com.example.org"):
        assert url_fault(f"https://{host}/discord.com", []) is None


class Stubs:
    """Each look-up gives the next list. No connection is ever made."""

    def __init__(self, *answers):
        self.answers, self.asked_for = list(answers), []

    def resolve(self, host, port):
        if not self.answers:
            raise socket.gaierror
        return self.answers.pop(0)

    def connect(self, address, timeout):
        self.asked_for.append(address)
        raise ConnectionRefusedError

    def post(self):
        return post("https://bot.example.org/", {}, b"{}", self.resolve, self.connect)


def test_only_the_addresses_that_were_checked_are_connected_to():
    stubs = Stubs(["10.0.0.1", PUBLIC, "::1", ALSO_PUBLIC], ["10.0.0.1"])
    assert stubs.post().error == "The connection failed."
    assert stubs.asked_for == [(PUBLIC, 443), (ALSO_PUBLIC, 443)]


def test_a_name_is_checked_again_at_each_delivery():
    stubs = Stubs([PUBLIC], ["10.0.0.1"])
    stubs.post()
    assert stubs.post().error == NO_ADDRESS
    assert stubs.asked_for == [(PUBLIC, 443)]


@pytest.mark.parametrize("answers", [[], [[]], [["10.0.0.1"]]])
def test_a_private_name_cannot_be_told_from_one_that_does_not_exist(answers):
    assert Stubs(*answers).post().error == NO_ADDRESS


def test_a_look_up_that_hangs_is_given_up(settings):
    settings.WEBHOOK_TIMEOUT, stubs, over = 0.05, Stubs(), threading.Event()
    outcome = post("http://a.test", {}, b"", lambda *_: over.wait(30) or [PUBLIC], stubs.connect)
    over.set()
    assert (outcome.error, stubs.asked_for) == (NO_ADDRESS, [])
