"""What a receiver's answer can do to the sender."""

import socket
import ssl
import threading
import time
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from games.webhooks import transport
from games.webhooks.transport import Outcome, post, seconds_in

OK = b"HTTP/1.1 200 OK\r\n"


@contextmanager
def answering(pieces, tls=None):
    """Yields a port on loopback, and a list that gets the head of the one request."""
    heard = []

    def serve():
        with suppress(OSError):
            plain = listener.accept()[0]
            with tls.wrap_socket(plain, server_side=True) if tls else plain as connection:
                while not b"".join(heard).endswith(b"{}"):
                    heard.append(connection.recv(4096))
                for piece in pieces:
                    connection.sendall(piece)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=serve, daemon=True).start()
        yield listener.getsockname()[1], heard


def outcome_of(pieces):
    with answering(pieces) as (port, _):
        return post(f"http://127.0.0.1:{port}", {}, b"{}")


def without_end(first, then, pause=0):
    yield first
    while True:
        time.sleep(pause)
        yield then


def test_a_trickle_is_cut_off(settings):
    settings.WEBHOOK_TIMEOUT = 0.2
    assert outcome_of(without_end(OK, b"x", 0.02)).error == "It did not answer within 0.2 s."


@pytest.mark.parametrize(
    "pieces", [without_end(b"", b"HTTP/1.1 100 Continue\r\n\r\n"), [b"SSH-2.0-secret\r\n"]]
)
def test_an_answer_that_is_too_long_or_not_http_is_not_repeated(pieces):
    assert outcome_of(pieces) == Outcome(
        error="Its answer was not HTTP, or had too many bytes of headers."
    )


@pytest.mark.parametrize("interim", [b"100 Continue", b"102", b"103 Early Hints\r\nLink: </a>"])
def test_interim_answers_are_passed_over(interim):
    before = (b"HTTP/1.1 " + interim + b"\r\n\r\n") * 2
    assert outcome_of([before + OK + b"\r\n"]) == Outcome(200)
    busy = outcome_of([before, b"HTTP/1.1 429 Slow down\r\nretry-after: 7\r\n\r\n"])
    assert busy == Outcome(429, "It answered 429.", 7)
    assert outcome_of([before]) == Outcome(error="The connection failed.")


def test_the_body_of_an_answer_is_not_read():
    assert outcome_of(without_end(OK + b"\r\n", b"x" * 1000)) == Outcome(200)


def test_retry_after_is_seconds_or_a_date():
    soon = format_datetime(datetime.now(UTC) + timedelta(hours=1), usegmt=True)
    assert seconds_in(soon) == pytest.approx(3600, abs=60)
    odd = ["", "-5", "soon", "nan", "²", "Sun, 06 Nov 1994 08:49:37 GMT", "1 Jan 99999 00:00"]
    assert [seconds_in(each) for each in ["120", *odd]] == [120] + [0] * len(odd)


def certificate_for(name, path):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    subject = x509.Name.from_rfc4514_string(f"CN={name}")
    days = now - timedelta(1), now + timedelta(1)
    builder = x509.CertificateBuilder(subject, subject, key.public_key(), 1, *days)
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName(name)]), False)
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    path.write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
        + builder.sign(key, hashes.SHA256()).public_bytes(pem)
    )
    return path


def test_tls_checks_the_name_of_the_url_and_not_the_address(tmp_path, monkeypatch):
    certificate = certificate_for("bot.test", tmp_path / "bot.pem")
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate)

    def sent_to(name):
        with answering([OK + b"\r\n"], tls) as (port, heard):
            outcome = post(f"https://{name}:{port}/x", {}, b"{}", lambda *_: ["127.0.0.1"])
            return outcome.error or b"".join(heard).decode()

    assert sent_to("bot.test").startswith("TLS failed")
    monkeypatch.setattr(transport, "_tls", lambda: ssl.create_default_context(cafile=certificate))
    assert "\r\nHost: bot.test:" in sent_to("bot.test")
    assert sent_to("other.test").startswith("TLS failed")
