"""Compiled templates, and no data, kept in the temporary folder: compiling takes longer than rendering."""

import zlib
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from jinja2.bccache import Bucket, BytecodeCache, FileSystemBytecodeCache


class TemplateCache(BytecodeCache):
    """It only saves time, so whatever cannot be read or written is compiled again.

    Jinja's own cache stops at a full disk and runs whatever a damaged file holds. zlib's checksum also
    tells a file that another build is still writing.
    """

    def __init__(self, folder: Path) -> None:
        self.folder, self.prefix = folder, f"reporter-{version('psa-reporter')}"

    def _path(self, bucket: Bucket) -> Path:
        return self.folder / f"{self.prefix}-{bucket.key}.z"

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError, zlib.error):
            bucket.bytecode_from_string(zlib.decompress(self._path(bucket).read_bytes()))

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            self._path(bucket).write_bytes(zlib.compress(bucket.bytecode_to_string(), 1))


def template_cache() -> TemplateCache | None:
    """None if Jinja's folder cannot be made, or is another user's, whose code must not be run."""
    try:
        return TemplateCache(Path(FileSystemBytecodeCache().directory))
    except (OSError, RuntimeError):
        return None
