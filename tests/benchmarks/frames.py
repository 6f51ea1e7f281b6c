"""Interactions with their repaint: the median against a bare redraw, and the times that 99 in 100 keep within"""

from statistics import median, quantiles

import pyqtgraph

from tests.benchmarks.campaigns import campaign_file
from tests.benchmarks.playing import interactions, seated, settled
from tests.benchmarks.timing import seconds

_FRAME = 1000 / 60
_TIMES = 300


def _bare_redraw():
    plot = pyqtgraph.PlotWidget()
    plot.resize(1366, 730)
    plot.show()
    line = plot.plot([1, 3, 2, 5])
    taken = [seconds(lambda n=n: (line.setData([1, 3, n % 5, 5]), settled())) for n in range(_TIMES)]
    plot.close()
    return median(taken)


def run(scratch):
    for size in ("small", "large"):
        with seated(campaign_file(scratch, size)) as player:
            bare = _bare_redraw()
            print(f"  {size}: a bare pyqtgraph redraw takes {bare * 1000:.1f} ms")
            for name, go in interactions(player):
                first, following = zip(*((seconds(go), seconds(settled)) for _ in range(_TIMES)), strict=True)
                whole = [earlier + other for earlier, other in zip(first, following, strict=True)]
                slow = [quantiles(times, n=100)[-1] * 1000 for times in (first, following, whole)]
                print(
                    f"    {name:<28} median {median(whole) * 1000:4.1f} ms, {median(whole) / bare:4.1f}x."
                    f" 99%: first frame {slow[0]:4.1f}, next {slow[1]:4.1f}, both {slow[2]:4.1f} ms,"
                    f" {'met' if max(slow[:2]) <= _FRAME else 'MISSED'}",
                    flush=True,
                )
