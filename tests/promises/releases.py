"""Freezing a release: `make release NAME=1.1.0`, or `NAME="1.1.0 COMMIT"` for another than HEAD.

That commit's own code writes what it promises to frozen/NAME, and a database of its making, with
what its API said of it, to stored/NAME. Neither folder is ever made again.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.promises.breaks import FROZEN
from tests.support.environment import environment_with

ROOT = Path(__file__).parents[2]
RELEASES = Path(__file__).parent / "stored"
#: With the key, every running match's secret is stored sealed.
SETTINGS = {
    "TREY_DICE_KEY": "a key that seals nothing outside the tests",
    "TREY_WEBHOOK_NETWORKS": "127.0.0.1",
}


def main():
    parser = argparse.ArgumentParser(prog="make release", description=__doc__)
    parser.add_argument("name", help="such as 1.1.0")
    parser.add_argument("commit", nargs="?", default="HEAD")
    parser.add_argument("--database", help="the name of the stored database, if not the same")
    asked = parser.parse_args()
    places = {"frozen": FROZEN / asked.name, "stored": RELEASES / (asked.database or asked.name)}
    for place in places.values():
        if place.exists():
            sys.exit(f"{place} exists, and a release is never made again. Give a new NAME.")
    if asked.commit == "HEAD" and git("status", "--porcelain", "config", "games", "players"):
        sys.exit("The release is made from the last commit. Commit your changes first.")
    with tempfile.TemporaryDirectory() as scratch:
        freeze(asked.commit, Path(scratch))
        for made, place in places.items():
            shutil.copytree(Path(scratch, made), place)
            print(f"Wrote {place.relative_to(ROOT)}.")


def freeze(commit, scratch):
    """In a process that imports the commit's packages, and these tests."""
    source, importable = scratch / "source", scratch / "importable"
    scratch.chmod(0o711)
    source.mkdir()
    importable.mkdir()
    subprocess.run(["tar", "-x", "-C", source], input=git("archive", commit), check=True)
    for package in ("config", "games", "players"):
        (importable / package).symlink_to(source / package)
    environment = environment_with(
        {
            "PYTHONPATH": os.pathsep.join(map(str, (importable, ROOT))),
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "TREY_DATA_DIR": scratch / "data",
            **SETTINGS,
        }
    )
    run = "import django; django.setup(); from tests.promises.freezing import main; main()"
    if subprocess.run([sys.executable, "-c", run], cwd=scratch, env=environment).returncode:
        sys.exit("Nothing was written.")


def git(*arguments):
    done = subprocess.run(["git", *arguments], cwd=ROOT, stdout=subprocess.PIPE)
    return done.stdout if done.returncode == 0 else sys.exit("Name a commit of this repository.")


if __name__ == "__main__":
    main()
