"""A hash of all that goes into a kernel, so that a stale or foreign one is never loaded."""

import hashlib
import re
from importlib import import_module
from importlib.util import resolve_name
from pathlib import Path

from .linker import target_name

#: The folder of the package `huandoku`.
ROOT = Path(__file__).parents[2]
IMPORT = re.compile(r"^from (\.[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


def fingerprint(entry: str) -> str:
    """It covers the processor, and what the entry module imports, directly or not."""
    digest = hashlib.sha256(target_name().encode())
    digest.update(Path(__file__).with_name("build.py").read_bytes())
    modules = [entry]
    for module in modules:
        source = _path(module).with_suffix(".py").read_text(encoding="utf-8")
        digest.update(source.encode())
        for relative, imported in IMPORT.findall(source):
            origin, names = resolve_name(relative, module.rpartition(".")[0]), re.findall(r"\w+", imported)
            if (
                origin.split(".")[1] != entry.split(".")[1]
            ):  # of another layer, only constants are compiled in
                values = [getattr(import_module(origin), name) for name in names if name.isupper()]
                digest.update(repr(values).encode())
                continue
            used = [f"{origin}.{name}" for name in names] if _path(origin).is_dir() else [origin]
            modules += [name for name in used if name not in modules]
    return digest.hexdigest()[:20]


def _path(module: str) -> Path:
    return ROOT.joinpath(*module.split(".")[1:])
