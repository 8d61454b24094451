"""Whether a cluster's worker has the same huandoku and the same Python as the command.

This module is sent to the workers as text, since theirs may lack it, and compiled code would crash a worker
on another Python. So it imports nothing of the package until the versions are known to agree.
"""

import hashlib
import pickle
import platform
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module, metadata
from pathlib import Path
from typing import Any

FOLDERS = ("api", "cli", "encodings", "formats", "game", "render", "solver")


def version() -> str:
    """The release, and a digest of the sources that this process loaded: checkouts share one number."""
    try:
        package = import_module("huandoku")
        if "_version" not in vars(package):
            digest, root = hashlib.blake2s(digest_size=4), Path(package.__path__[0])
            sources = [path for folder in FOLDERS for path in (root / folder).rglob("*.py")]
            for path in sorted(sources, key=lambda path: path.parts):
                digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
            vars(package)["_version"] = f"huandoku {_release()} (sources {digest.hexdigest()})"
    except ImportError:
        return "no huandoku"
    return str(vars(package)["_version"])


def _release() -> str:
    try:
        return metadata.version("huandoku")
    except metadata.PackageNotFoundError:
        return "uninstalled"


def python_release(full: str) -> str:
    """3.11 for 3.11.7."""
    return ".".join(full.split(".")[:2])


def guarded(work: bytes) -> Callable[[], Any]:
    """Pickled work that a worker opens only if it has these versions, and else raises ImportError."""
    names = {"source": _source(), "work": work, "wanted": _versions()}
    return partial(eval, "exec(source) or run_if_same(work, wanted)", names)


def run_if_same(work: bytes, wanted: str) -> Any:
    """In a worker: do the work if the versions agree."""
    if (found := _versions()) != wanted:
        raise ImportError(platform.node(), found, wanted)
    return pickle.loads(work)()


def _versions() -> str:
    return f"{version()} on Python {python_release(platform.python_version())}"


@cache
def _source() -> str:
    return Path(__file__).read_text(encoding="utf-8")
