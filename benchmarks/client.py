"""The least that will speak HTTP to a server, because the load shares its cores with it."""

import asyncio
import time
from typing import Any, Self

import msgspec


class Refused(Exception):
    def __init__(self, status: int, path: str, answer: bytes) -> None:
        super().__init__(status, path, answer)
        self.status = status


class Client:
    """One kept-alive connection."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, root: str):
        self.reader, self.writer, self.root, self.headers = reader, writer, root, ""
        #: Of the latest request: when its answer came, and how long it took.
        self.answered_at = self.took = 0.0

    @classmethod
    async def to(cls, port: int, root: str = "/api/v1") -> Self:
        return cls(*await asyncio.open_connection("127.0.0.1", port), root)

    def holding(self, token: str) -> Self:
        self.token, self.headers = token, f"Authorization: Bearer {token}\r\n"
        return self

    async def sign_up(self) -> Self:
        player = await self.post("/players", {"name": "Load"})
        self.id = player["id"]
        return self.holding(player["token"])

    def send(self, method: str, path: str, body: Any = None, headers: str = "") -> None:
        content = b"" if body is None else msgspec.json.encode(body)
        head = (
            f"{method} {self.root}{path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{self.headers}{headers}"
            f"Content-Type: application/json\r\nContent-Length: {len(content)}\r\n\r\n"
        )
        self.writer.write(head.encode() + content)

    async def request(self, method: str, path: str, body: Any = None, headers: str = "") -> bytes:
        sent_at = time.perf_counter()
        self.send(method, path, body, headers)
        head = await self.reader.readuntil(b"\r\n\r\n")
        length = head.partition(b"Content-Length: ")[2].partition(b"\r")[0]
        chunked = not length and b"chunked" in head
        answer = await (self._chunks() if chunked else self.reader.readexactly(int(length or 0)))
        self.answered_at = time.perf_counter()
        self.took = self.answered_at - sent_at
        if not head.startswith(b"HTTP/1.1 20"):
            raise Refused(int(head[9:12]), path, answer)
        return answer

    async def _chunks(self) -> bytes:
        chunks = []
        while size := int(await self.reader.readline(), 16):
            chunks.append((await self.reader.readexactly(size + 2))[:-2])
        await self.reader.readline()
        return b"".join(chunks)

    async def get(self, path: str) -> Any:
        return msgspec.json.decode(await self.request("GET", path))

    async def post(self, path: str, body: Any = None, headers: str = "") -> Any:
        return msgspec.json.decode(await self.request("POST", path, body, headers))

    def close(self) -> None:
        self.writer.close()
