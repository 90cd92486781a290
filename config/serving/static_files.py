"""Static files, hashed and compressed into the data folder as a server starts.

A browser keeps a hashed file for good. Files of earlier releases stay, for pages that are open.
"""

import hashlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

from games.templatetags.modules import IMPORT

#: Libraries ship these, and no page of Trey's asks for them.
UNUSED = ["*.map", "*.d.ts", "redoc", "rest_framework"]


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """A module's imports are hashed too, so a change reaches every module above it."""

    patterns = tuple((f"{ours}/*.js", [(IMPORT, '%(how)s"%(url)s"')]) for ours in ("play", "trey"))
    #: One for each step of the longest chain of imports.
    max_post_process_passes = 30

    def compress_files(self, paths: Iterable[str]) -> Iterator[tuple[str, str]]:
        """One at a time: WhiteNoise's pool of threads hangs in a server that has yet to fork."""
        compressor = self.create_compressor(quiet=True)
        for path in filter(compressor.should_compress, paths):
            for compressed in compressor.compress(self.path(path)):
                yield path, path + Path(compressed).suffix


def collect() -> None:
    """Does nothing if the folder was made from these very files."""
    digest = hashlib.sha256()
    found = (each for finder in get_finders() for each in finder.list(UNUSED))
    for path, storage in sorted(found, key=lambda each: each[0]):
        digest.update(path.encode() + Path(storage.path(path)).read_bytes())
    stamp = Path(settings.STATIC_ROOT).with_suffix(".sha256")
    manifest = Path(settings.STATIC_ROOT, Storage.manifest_name)
    if not (manifest.exists() and stamp.exists() and stamp.read_text() == digest.hexdigest()):
        call_command("collectstatic", interactive=False, ignore_patterns=UNUSED, verbosity=0)
        stamp.write_text(digest.hexdigest())
