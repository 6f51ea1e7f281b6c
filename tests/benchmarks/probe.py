"""Starts a window, and quits with its peak memory once something is painted: probe.py window|sliders|chart bare|FILE"""

import os
import resource
import sys

from PySide6 import QtCore, QtWidgets

moment, subject = sys.argv[1:]


def quit_with_memory():
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024, flush=True)
    os._exit(0)


def quit_after_painting(kind):
    paint = kind.paintEvent

    def paint_then_quit(widget, event):
        paint(widget, event)
        QtCore.QTimer.singleShot(0, quit_with_memory)

    kind.paintEvent = paint_then_quit
    return kind


class ImportWatch:
    """Marks a class as its module is loaded, so that the probe itself loads nothing early."""

    def __init__(self, module, name):
        self.module, self.name = module, name

    def find_spec(self, name, path, target=None):
        if name != self.module:
            return None
        sys.meta_path.remove(self)
        spec = next(filter(None, (finder.find_spec(name, path) for finder in sys.meta_path)))
        load = spec.loader.exec_module
        spec.loader.exec_module = lambda module: (load(module), quit_after_painting(getattr(module, self.name)))
        return spec


def bare():
    app, window = QtWidgets.QApplication([]), type("Bare", (QtWidgets.QMainWindow,), {})
    if moment == "chart":
        import pyqtgraph

        window = window()
        window.setCentralWidget(plot := quit_after_painting(pyqtgraph.PlotWidget)())
        plot.plot([1, 3, 2, 5])
    else:
        window = quit_after_painting(window)()
    window.resize(1366, 730)
    window.show()
    app.exec()


def spellforge():
    from spellforge_ui.cli import main

    module, name = {
        "window": ("window.main_window", "MainWindow"),
        "sliders": ("forge.step_slider", "StepSlider"),
        "chart": ("chart.plot", "Plot"),
    }[moment]
    sys.meta_path.insert(0, ImportWatch(f"spellforge_ui.{module}", name))
    main(["open", subject])


bare() if subject == "bare" else spellforge()
