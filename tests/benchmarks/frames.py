"""Interactions with their repaint: the median against a bare redraw, and the times that 99 in 100 keep within"""

from contextlib import closing
from statistics import median, quantiles

import pyqtgraph
from PySide6.QtCore import Qt

from tests.benchmarks.campaigns import campaign_file
from tests.benchmarks.playing import interactions, seated, settled
from tests.benchmarks.timing import seconds

_FRAME = 1000 / 60
_TIMES, _BLOCK = 300, 30


class _Bare:
    def __init__(self):
        self.plot = pyqtgraph.PlotWidget()
        self.plot.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.plot.resize(1366, 730)
        self.plot.show()
        self._line = self.plot.plot([1, 3, 2, 5])

    def redraw(self):
        return median(seconds(lambda n=n: (self._line.setData([1, 3, n % 5, 5]), settled())) for n in range(_BLOCK))


def _in_turn(go, baseline):
    """Blocks of each in turn, since a machine's speed drifts from one second to the next."""
    times, redraws = [], []
    for _ in range(_TIMES // _BLOCK):
        redraws.append(baseline.redraw())
        times += [(seconds(go), seconds(settled)) for _ in range(_BLOCK)]
    return *zip(*times, strict=True), median(redraws)


def run(scratch):
    for size in ("small", "large"):
        with seated(campaign_file(scratch, size)) as player, closing((baseline := _Bare()).plot):
            print(f"  {size}: a bare pyqtgraph redraw takes {baseline.redraw() * 1000:.1f} ms")
            for name, go in interactions(player):
                first, following, bare = _in_turn(go, baseline)
                whole = [earlier + other for earlier, other in zip(first, following, strict=True)]
                slow = [quantiles(times, n=100)[-1] * 1000 for times in (first, following, whole)]
                print(
                    f"    {name:<28} median {median(whole) * 1000:4.1f} ms, {median(whole) / bare:4.1f}x."
                    f" 99%: first frame {slow[0]:4.1f}, next {slow[1]:4.1f}, both {slow[2]:4.1f} ms,"
                    f" {'met' if max(slow[:2]) <= _FRAME else 'MISSED'}",
                    flush=True,
                )
