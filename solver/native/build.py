"""Compile a kernel with Numba, into an object file for this processor.

`builder.py` runs this as a program, with the entry module and the file to write as its arguments, and the
width of a bitboard in HUANDOKU_KERNEL_WORDS. Given no file, it writes to its standard output, and
stops as soon as its standard input ends: no one is left to want the kernel.
"""

import os
import sys
import threading
from importlib import import_module
from typing import NoReturn

import numba
from llvmlite import binding as llvm

from ..saving import MachineFault, replacing
from .cache import sealed
from .linker import SYMBOL, target_machine

#: All that the object file may ask of the process that loads it.
C_FUNCTIONS = ("llvm.", "memcpy", "memmove", "memset")


def object_file(entry_module: str) -> bytes:
    """The kernel as one optimised function that needs neither Numba nor Python."""
    run = import_module(entry_module).run  # importing it compiles every part
    entry = numba.cfunc("int64(int64, int64)", error_model="numpy", _nrt=False)(run)
    module = llvm.parse_assembly(entry.inspect_llvm())
    for value in (*module.functions, *module.global_variables):
        if value.name == entry.native_name:
            value.name = SYMBOL
        elif not value.is_declaration:
            value.linkage = "internal"
    machine = target_machine()
    options = llvm.create_pipeline_tuning_options(speed_level=3)
    options.loop_vectorization = options.loop_unrolling = False
    passes = llvm.create_pass_builder(machine, options)
    for _ in range(2):  # the first round shows that nothing raises, and the second gains from that
        passes.getModulePassManager().run(module, passes)
    needed = [f.name for f in module.functions if f.is_declaration and not f.name.startswith(C_FUNCTIONS)]
    if needed:
        raise RuntimeError(f"the kernel must stand alone, and it calls {', '.join(needed)}")
    return bytes(machine.emit_object(module))


def _end_with_input() -> NoReturn:
    os.read(0, 1)
    os._exit(1)


def main(entry_module: str, target: str | None = None) -> NoReturn:
    """Compile the kernel, and write it."""
    if target is None:
        # Not before numpy is loaded: on Windows that hangs while a thread reads the input (numpy #24290).
        threading.Thread(target=_end_with_input, daemon=True).start()
    code = object_file(entry_module)
    try:
        with open(1, "wb") if target is None else replacing(target) as file:
            file.write(sealed(code))
    except MachineFault as fault:
        sys.exit(str(fault))
    os._exit(0)  # taking Numba down takes a second, for which the lock would be held


if __name__ == "__main__":
    main(*sys.argv[1:])
