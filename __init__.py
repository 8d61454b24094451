"""An analysis engine for many-player Sudoku games.

The names in `__all__` are the public API. Each is imported when it is first used, so that a command
loads only what it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from huandoku.public import *  # noqa: F403
else:

    def __getattr__(name: str) -> Any:
        # `from . import api` asks here too, before it looks for a submodule.
        if name in ("api", "cli", "encodings", "game", "public", "solver"):
            return import_module(f"huandoku.{name}")
        public = import_module("huandoku.public")
        if name != "__all__" and name not in public.__all__:
            raise AttributeError(f"module 'huandoku' has no attribute {name!r}")
        return getattr(public, name)

    def __dir__() -> list[str]:
        return sorted(__getattr__("__all__"))
