"""Where kernels are kept, each after a digest by which a damaged one is known."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from .fingerprint import fingerprint

DIGEST_BYTES = 32


def cached_file(entry: str, words: int) -> Path:
    """The file in the user's cache for an entry module at a width."""
    chosen = os.environ.get("NUMBA_CACHE_DIR") or os.environ.get("XDG_CACHE_HOME")
    folder = Path(os.path.abspath(chosen or os.path.expanduser("~/.cache")), "huandoku")
    return folder / f"{fingerprint(entry)}-{words}.bin"


def sealed(code: bytes) -> bytes:
    """An object file as it is kept."""
    return hashlib.sha256(code).digest() + code


def unsealed(stored: bytes) -> bytes | None:
    """The object file, or None if it is missing or damaged."""
    code = stored[DIGEST_BYTES:]
    return code if sealed(code) == stored else None


def contents(path: Path) -> bytes:
    """What a file holds; nothing if it cannot be read."""
    with suppress(OSError):
        return path.read_bytes()
    return b""
