"""Timings as a table and as a chart. Ratios are to the first library."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from tfsmith.bench.timing import Timing
from tfsmith.templating import render


@dataclass(frozen=True)
class _Measure:
    title: str
    unit: str
    of: Callable[[Timing], float]

    def text(self, timing: Timing, first: Timing) -> str:
        value = self.of(timing)
        amount = f"{value:,.{0 if value >= 100 else 1 if value >= 1 else 3}f} {self.unit}"
        is_compared = timing is not first and self.of(first)
        return f"{amount} ({value / self.of(first):.2f}x)" if is_compared else amount


_MEASURES = (
    _Measure("Load", "ms", lambda timing: timing.load_s * 1e3),
    _Measure("To first result", "ms", lambda timing: timing.first_s * 1e3),
    _Measure("Median run", "ms", lambda timing: timing.median_s * 1e3),
    _Measure("Peak memory", "MB", lambda timing: timing.peak_memory / 1e6),
    _Measure("Size", "MB", lambda timing: timing.size / 1e6),
)


def rows(timings: Sequence[Timing]) -> list[list[str]]:
    table = [["Library", *(measure.title for measure in _MEASURES), "Spread", "Difference"]]
    for timing in timings:
        difference = "unlike" if timing.difference is None else f"{timing.difference:.1e}"
        table.append(
            [
                _label(timing),
                *(measure.text(timing, timings[0]) for measure in _MEASURES),
                f"{timing.spread_s / timing.median_s:.0%}",
                "" if timing is timings[0] else difference,
            ]
        )
    return table


def chart(timings: Sequence[Timing], title: str) -> str:
    """An SVG file."""
    panels = {
        measure.title: [
            (_label(t), measure.of(t) / max(map(measure.of, timings)), measure.text(t, timings[0]))
            for t in timings
        ]
        for measure in _MEASURES[1:]
    }
    template = Path(__file__).with_name("templates") / "chart.svg.jinja"
    return render(template, title=title, panels=panels, count=len(timings))


def _label(timing: Timing) -> str:
    return Path(timing.library).absolute().name
