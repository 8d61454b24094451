"""LLVM's view of this processor, and loading an object file without Numba."""

import ctypes
from collections.abc import Callable
from functools import cache
from typing import Any

import llvmlite
from llvmlite import binding as llvm

SYMBOL = "huandoku_kernel"

#: A kernel's one function: it takes an order and an address, and releases the GIL.
Run = Callable[[int, int], int]


def link(code: bytes) -> Run:
    """The function in an object file."""
    linker = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
    linker.add_object_file(llvm.ObjectFileRef.from_data(code))
    linker.finalize_object()
    run: Any = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64, ctypes.c_int64)(
        linker.get_function_address(SYMBOL)
    )
    run.linker = linker  # it owns the code
    return run  # type: ignore[no-any-return]


def target_machine() -> Any:
    """LLVM's description of this processor."""
    name, features = _processor()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(name, features, opt=3, codemodel="jitdefault", jit=True)


def target_name() -> str:
    """All that an object file depends on beside its sources."""
    return repr((llvmlite.__version__, llvm.get_process_triple(), _processor()))


def has_feature(name: str) -> bool:
    """Whether this processor has a set of instructions, by LLVM's name for it."""
    return f"+{name}" in _processor()[1].split(",")


@cache
def _processor() -> tuple[str, str]:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:
        features = ""
    return llvm.get_host_cpu_name(), features
