"""The system's Firefox, driven by Marionette. playwright drives only builds of its own."""

import json
import os
import shutil
import socket
import subprocess

from tests.support.server import wait_until

PREFERENCES = {
    "marionette.port": 0,
    # Firefox would otherwise look for updates and settings. No name resolves, so it asks nobody.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "fission.autostart": False,
    "dom.ipc.processPrelaunch.enabled": False,
}


class Firefox:
    def __init__(self, profile):
        path = shutil.which("firefox-esr") or shutil.which("firefox")
        assert path, "Firefox is not on the PATH. `make test` installs it."
        lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});" for k, v in PREFERENCES.items())
        (profile / "user.js").write_text("\n".join(lines))
        self.profile, self.socket = profile, None
        self.process = subprocess.Popen(
            [path, "--headless", "--marionette", "--no-remote", "--profile", profile],
            env=os.environ | {"HOME": str(profile)},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )

    def connect(self):
        announced = self.profile / "MarionetteActivePort"
        port = wait_until(lambda: announced.exists() and announced.read_text(), 120)
        self.socket = socket.create_connection(("127.0.0.1", int(port)), timeout=120)
        self.answers = self.socket.makefile("rb")
        self._read()
        self._command("NewSession")
        return self

    def goto(self, url):
        self._command("Navigate", url=url)

    def text(self):
        script = "return document.body.innerText"
        return self._command("ExecuteScript", script=script, args=[])["value"]

    def close(self):
        if self.socket:
            self.answers.close()
            self.socket.close()
        self.process.kill()
        self.process.wait()

    def _command(self, name, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{name}", parameters]).encode()
        self.socket.sendall(b"%d:%b" % (len(message), message))
        _, _, error, result = self._read()
        assert not error, error
        return result

    def _read(self):
        length = b""
        while (byte := self.answers.read(1)) not in (b":", b""):
            length += byte
        return json.loads(self.answers.read(int(length)))
