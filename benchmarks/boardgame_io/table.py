"""The load's table on the peer, which takes moves over a socket.io websocket for each seat.

It is as bare as the client for Trey: it parses the answer to the seat that moved, and no more.
"""

import asyncio
import struct
import time
from typing import Any, Self

import msgspec

from benchmarks.client import Client
from benchmarks.load import TABLES, Run, choose

UPGRADE = (
    b"GET /socket.io/?EIO=4&transport=websocket HTTP/1.1\r\nHost: 127.0.0.1\r\n"
    b"Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)
EVENT = b"42/threes,"


class Socket:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.reader, self.writer = reader, writer
        self.wanted: tuple[bytes, bytes, asyncio.Future[bytes]] | None = None

    @classmethod
    async def to(cls, port: int) -> Self:
        socket = cls(*await asyncio.open_connection("127.0.0.1", port))
        socket.writer.write(UPGRADE)
        await socket.reader.readuntil(b"\r\n\r\n")
        await socket.receive()
        socket.send(b"40/threes,")
        await socket.receive()
        socket.listening = asyncio.create_task(socket.listen())
        return socket

    def send(self, text: bytes) -> None:
        """One text frame, masked with zeros."""
        size = len(text)
        head = bytes([0x81, 0x80 | size]) if size < 126 else struct.pack("!BBH", 0x81, 0xFE, size)
        self.writer.write(head + bytes(4) + text)

    async def receive(self) -> bytes:
        size = (await self.reader.readexactly(2))[1]
        if size >= 126:
            size = int.from_bytes(await self.reader.readexactly(2 if size == 126 else 8))
        return await self.reader.readexactly(size)

    async def listen(self) -> None:
        while True:
            if (text := await self.receive()) == b"2":
                self.send(b"3")
            elif self.wanted and text.startswith(self.wanted[0]) and self.wanted[1] in text:
                self.wanted[2].set_result(text)
                self.wanted = None

    async def ask(self, name: str, match_id: str, state_id: int, *arguments: Any) -> Any:
        """Emit an event, and wait until this socket is told of that state."""
        answer = asyncio.get_running_loop().create_future()
        start = EVENT + f'["{name}","{match_id}"'.encode()
        self.wanted = start, b'"_stateID":%d}' % state_id, answer
        self.send(EVENT + msgspec.json.encode([name, *arguments]))
        return msgspec.json.decode((await answer)[len(EVENT) :])[2]


class PeerTable:
    def __init__(self, lobby: Client, sockets: list[Socket]) -> None:
        self.lobby, self.sockets = lobby, sockets
        self.state: dict[str, Any] | None = None

    async def play(self, until: float, run: Run) -> None:
        # The peer answers a refused move with silence.
        async with asyncio.timeout(until - time.perf_counter() + 60):
            while time.perf_counter() < until:
                state = self.state or await self.new_match()
                sent_at = time.perf_counter()
                state = await self.move(state)
                run.times.append(time.perf_counter() - sent_at)
                self.state = None if "gameover" in state["ctx"] else state
                run.matches += self.state is None

    async def new_match(self) -> Any:
        self.id = (await self.lobby.post("/create", {"numPlayers": 2}))["matchID"]
        self.tokens = []
        for seat in range(2):
            player = {"playerID": str(seat), "playerName": f"p{seat}"}
            token = (await self.lobby.post(f"/{self.id}/join", player))["playerCredentials"]
            self.tokens.append(token)
        for seat, (socket, token) in enumerate(zip(self.sockets, self.tokens, strict=True)):
            synced = await socket.ask("sync", self.id, 0, self.id, str(seat), token, 2)
        return synced["state"]

    async def move(self, state: dict[str, Any]) -> Any:
        seat, number, rolled = (
            state["ctx"]["currentPlayer"],
            state["_stateID"],
            state["G"]["rolled"],
        )
        move = (
            {"type": "keep", "args": [choose(rolled)]} if rolled else {"type": "roll", "args": []}
        )
        payload = {**move, "playerID": seat, "credentials": self.tokens[int(seat)]}
        action = {"type": "MAKE_MOVE", "payload": payload}
        socket = self.sockets[int(seat)]
        return await socket.ask("update", self.id, number + 1, action, number, self.id, seat)


async def sit_down_at_the_peer(port: int) -> list[PeerTable]:
    return [
        PeerTable(await Client.to(port, "/games/threes"), [await Socket.to(port) for _ in range(2)])
        for _ in range(TABLES)
    ]
