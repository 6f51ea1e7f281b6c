"""Memory over 5,000 interactions, and an idle window"""

import os
from pathlib import Path
from time import process_time

from PySide6.QtCore import QEvent, QEventLoop, QObject, QTimer
from PySide6.QtWidgets import QApplication

from tests.benchmarks.campaigns import campaign_file
from tests.benchmarks.playing import interactions, seated, settled
from tests.benchmarks.starting import measured
from tests.benchmarks.timing import report

_INTERACTIONS = 5_000
_EACH = 120
_IDLE = 10  # seconds


def _resident():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def _round(player):
    done = 0
    for _, go in interactions(player):
        for _ in range(_EACH):
            go()
            settled()
        done += _EACH
    return done


def _idle(seconds):
    loop = QEventLoop()
    QTimer.singleShot(seconds * 1000, loop.quit)
    loop.exec()


class _Paints(QObject):
    count = 0

    def eventFilter(self, _, event):
        self.count += event.type() == QEvent.Type.Paint
        return False


def run(scratch):
    bare = measured("bare")[0]
    with seated(campaign_file(scratch, "small")) as player:
        for name, go in interactions(player):
            if name.startswith("Search"):  # the last before the fight
                report("Every page open, against bare pyqtgraph", _resident(), bare, 1.4, "MiB")
            go()
            settled()
        _round(player)
        warm, done = _resident(), 0
        while done < _INTERACTIONS:
            done += _round(player)
        report(f"After {done:,} more, against the first round", _resident(), warm, unit="MiB")
        report("Then, with the fight and the players' screen", _resident(), bare, unit="MiB")
        player.page("Forge")
        player.window.workspace.setFocus()  # a text cursor would blink
        player.window.workspace.toast.hide()
        _idle(1)
        paints, before = _Paints(), process_time()
        QApplication.instance().installEventFilter(paints)
        _idle(_IDLE)
        QApplication.instance().removeEventFilter(paints)
        print(f"  Idle for {_IDLE} s: {paints.count} repaints, {(process_time() - before) / _IDLE:.2%} of a core")
