"""Lets one function be machine code on MicroPython and plain Python on a PC.

MicroPython's compiler acts on the spellings `@micropython.viper`, `const(...)` and `ptr8(...)`
and never looks these names up, so the stand-ins below only ever run on CPython. There a pointer
is the buffer itself, which raises where the device would write out of bounds or truncate.

In a viper function: annotate with `int` or `object` only, unquoted, and return an `int`. Keep what
goes through `ptr32` non-negative, since 64-bit ports do not sign-extend it. Write `0 - a`, not `-a`.
On a Pico only the first two arguments are kept in registers, so an inner loop should have its busiest values there.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeVar

    Function = TypeVar("Function")


class micropython:  # noqa: N801 - the compiler needs this spelling
    @staticmethod
    def viper(function: "Function") -> "Function":
        return function


def const(value: int) -> int:
    return value


def ptr8(buffer: object) -> "Any":
    return buffer.encode() if isinstance(buffer, str) else buffer


ptr16 = ptr32 = ptr8
