"""Sending an answer in one piece. Each write is a system call here and a wake-up at the client."""

from typing import Any

from gunicorn.http import wsgi


class _Pieces(list[bytes]):
    sendall = list[bytes].append


class OneWriteResponse(wsgi.Response):  # type: ignore[misc]
    """gunicorn writes the headers and the first of the body apart. This joins them."""

    sock: Any

    def write(self, body: bytes) -> None:
        if self.headers_sent:
            super().write(body)
            return
        client, pieces = self.sock, _Pieces()
        self.sock = pieces
        try:
            super().write(body)
        finally:
            self.sock = client
        client.sendall(b"".join(pieces))


def send_in_one_write() -> None:
    wsgi.Response = OneWriteResponse
