"""The start of the packaged app."""

import os
import sys
from types import ModuleType

from spellforge_ui.cli import main

if sys.platform == "linux":
    os.environ.pop("QT_PLUGIN_PATH", None)  # the desktop's plugins are for another Qt
    # The bootloader points this at the app's own libraries, which a PDF viewer or a file manager must not inherit.
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", ""):
        os.environ["LD_LIBRARY_PATH"] = original
    # pyqtgraph imports Qt's OpenGL modules, though our charts never draw with them. They would take 10 MiB here.
    for name in ("PySide6.QtOpenGL", "PySide6.QtOpenGLWidgets"):
        sys.modules[name] = ModuleType(name)
    sys.modules["PySide6.QtOpenGLWidgets"].QOpenGLWidget = type("QOpenGLWidget", (), {})

sys.exit(main())
