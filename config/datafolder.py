"""The data folder, and the secrets that are generated in it."""

import os
import secrets
import sys
import tempfile
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

import platformdirs

from config.errors import OperatorError


def default_folder() -> Path:
    # PostgreSQL will not run as root, and no other user can enter root's home.
    if os.geteuid() == 0 and sys.platform == "linux":
        return Path("/var/lib/trey")
    return platformdirs.user_data_path("trey")


def make_folder(folder: Path) -> None:
    """Create the folder if it is missing. One that exists keeps its permissions."""
    try:
        folder.mkdir(mode=0o711 if os.geteuid() == 0 else 0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder):
            pass
    except OSError as error:
        raise OperatorError(
            f"Cannot use {folder} as the data folder ({error.strerror}). "
            "Set TREY_DATA_DIR to a folder that this user may write to."
        ) from None


def write_private_file(file: Path, text: str) -> Path:
    """Only its owner can read the file, even if it takes the place of one that others could."""
    make_folder(file.parent)
    file.unlink(missing_ok=True)
    with open(file, "x", opener=partial(os.open, mode=0o600)) as opened:
        opened.write(text)
    return file


@cache
def secret_key(folder: Path) -> str:
    """The folder's key, generated on first use. Simultaneous callers all get the same one."""
    file = folder / "secret_key"
    if not os.path.lexists(file):
        make_folder(folder)
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(48))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, file)
    key = file.read_text().strip()
    if not key:
        raise OperatorError(f"{file} is empty. Delete it to have a new key generated.")
    return key
