"""A proxy that can go silent on a stream without closing it, as a phone's network does."""

import socket
import threading
from contextlib import suppress


class SwallowingProxy:
    def __init__(self, port):
        self.port, self.sockets = port, []
        #: The browser's end of each connection that has asked for a stream, and the silenced ones.
        self.streams, self.swallowed = [], set()
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def swallow_streams(self):
        self.swallowed.update(self.streams)

    def close(self):
        for each in self.listener, *self.sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                browser, _ = self.listener.accept()
                server = socket.create_connection(("127.0.0.1", self.port))
                self.sockets += [browser, server]
                for ends in (browser, server), (server, browser):
                    threading.Thread(target=self._pass, args=(*ends, browser), daemon=True).start()

    def _pass(self, source, sink, browser):
        with suppress(OSError):
            while data := source.recv(65536):
                if source is browser and b"/stream?" in data:
                    self.streams.append(browser)
                if browser not in self.swallowed:
                    sink.sendall(data)
            if browser not in self.swallowed:
                sink.shutdown(socket.SHUT_WR)
