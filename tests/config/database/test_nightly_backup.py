"""The wrapper and the cron line, as the manual gives them, under a scratch root."""

import getpass
import os
import re
import shlex
import subprocess
import time

from tests.support.server import ROOT, TREY

PATHS = r"(?<=[ =])(?=/(etc|opt|var|usr/local)/)"


def from_the_manual(page, containing, root):
    blocks = re.findall(r"```\w+\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)
    (block,) = [block for block in blocks if containing in block]
    block = re.sub(r"(-u|--owner) trey", rf"\1 {getpass.getuser()}", block)
    return re.sub(PATHS, str(root), block)


def write(file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)
    file.chmod(0o755)


def test_it_backs_up_the_database_in_the_settings_and_only_then_deletes(
    postgres, tmp_path, settings
):
    url = postgres.new_database()
    lines = from_the_manual("deploying.md", "TREY_DATA_DIR=", tmp_path)
    lines += f"TREY_POSTGRES_BIN={settings.POSTGRES_BIN}\n"
    write(tmp_path / "etc/trey.env", f"{lines}DATABASE_URL={url}?sslmode=disable&keepalives=1\n")
    write(tmp_path / "opt/trey/venv/bin/trey", f'#!/bin/sh\nexec {shlex.join(TREY)} "$@"\n')
    write(tmp_path / "usr/local/bin/trey", from_the_manual("deploying.md", "#!/bin/sh", tmp_path))
    for folder in ("etc/cron.d", "var/log"):
        (tmp_path / folder).mkdir(parents=True)
    subprocess.run(["sh", "-ec", from_the_manual("backups.md", "cron.d", tmp_path)], check=True)
    *_, user, command = (tmp_path / "etc/cron.d/trey").read_text().split(maxsplit=6)
    assert user == "root"
    assert "%" not in command, "cron would end the command there."

    def run_as_cron_does():
        subprocess.run(["/bin/sh", "-c", command], env={"PATH": "/usr/bin:/bin"}, cwd="/")
        return (tmp_path / "var/log/trey-backup.log").read_text()

    old = tmp_path / "var/backups/trey/trey-old.dump"
    old.touch()
    os.utime(old, (time.time() - 32 * 86400,) * 2)
    name = url.rpartition("/")[2]
    postgres.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    assert "Cannot reach the database" in run_as_cron_does()
    assert old.exists()

    postgres.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    log = run_as_cron_does()
    assert f"a copy of the database {name} at" in log
    assert "Checked" in log
    (new,) = old.parent.iterdir()
    assert f"Backed up to {new}" in log
