"""Keeping Python's garbage collector out of the way.

Left alone, it adds a third to the window's longest stall as it starts, and a tenth to a short command as it ends.
"""

import atexit
import gc

_OBJECTS_BETWEEN_COLLECTIONS = 20_000


def collect_seldom() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # every file is closed by then, and the system takes the memory back at once
