"""The library's C interface, which ctypes enters in about a microsecond. argv[1] names its file."""

import ctypes
import sys

library = ctypes.CDLL(sys.argv[1])


def call(name: str, *arguments: object) -> None:
    if getattr(library, f"oneof_{name}")(*arguments) != 0:
        sys.exit(f"oneof_{name} failed")


def make(name: str, *arguments: object) -> ctypes.c_void_p:
    handle = ctypes.c_void_p()
    call(name, *arguments, ctypes.byref(handle))
    return handle


def sized(data: bytes) -> tuple[bytes, ctypes.c_size_t]:
    return data, ctypes.c_size_t(len(data))
