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
        if name == "envs":
            return import_module("huandoku.envs")
        # `from . import api` asks here too, before it looks for the submodule.
        if name != "api" and (name == "__all__" or not name.startswith("_")):
            public = import_module("huandoku.public")
            if name in ("__all__", *public.__all__):
                return getattr(public, name)
        raise AttributeError(f"module 'huandoku' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted(__getattr__("__all__"))
