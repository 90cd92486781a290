from ipaddress import ip_network

import pytest


@pytest.fixture
def get(settings, client):
    """As in Docker, where 127.0.0.1 is the health check and nginx comes from the gateway."""
    settings.TRUSTED_PROXIES = [ip_network("127.0.0.1")]
    settings.PUBLIC_URL = "https://dice.example.org"
    settings.SECURE_SSL_REDIRECT = True
    settings.SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    return lambda path, scheme: client.get(
        path, REMOTE_ADDR="172.18.0.1", headers={"X-Forwarded-Proto": scheme}
    )


def test_it_is_named_and_not_sent_round_a_redirect_loop(get):
    answer = get("/admin/", "https")
    assert answer.status_code == 400
    assert "172.18.0.1" in answer.text
    assert "TREY_TRUSTED_PROXIES" in answer.text


def test_plain_http_is_still_redirected_and_the_health_check_answered(get, db):
    assert get("/admin/", "http").status_code == 301
    assert get("/healthz", "https").status_code != 400
