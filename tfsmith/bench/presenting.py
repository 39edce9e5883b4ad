"""Timings as a table and as a chart. Ratios are to the first library."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from tfsmith import machine
from tfsmith.bench.timing import Timing
from tfsmith.diagnose.host.system import cpu_name
from tfsmith.templating import render
from tfsmith.verify.made_up import spelt
from tfsmith.verify.model_runs import Trial


@dataclass(frozen=True)
class _Measure:
    title: str
    unit: str
    of: Callable[[Timing], float]

    def text(self, timing: Timing, first: Timing) -> str:
        value = self.of(timing)
        amount = f"{value:,.0f} {self.unit}" if value >= 99.95 else f"{value:#.3g} {self.unit}"
        if timing is first or not self.of(first):
            return amount
        ratio = value / self.of(first)
        return f"{amount} ({ratio:.2f}x)" if ratio >= 0.1 else f"{amount} ({ratio:.2g}x)"


_LOAD = _Measure("Load", "ms", lambda timing: timing.load_s * 1e3)
_FIRST = _Measure("To first result", "ms", lambda timing: timing.first_s * 1e3)
_MEDIAN = _Measure("Median run", "ms", lambda timing: timing.median_s * 1e3)
_MEMORY = _Measure("Peak memory", "MB", lambda timing: timing.peak_memory / 1e6)
_SIZE = _Measure("Size", "MB", lambda timing: timing.size / 1e6)


def conditions(trial: Trial, threads: int, rounds: int) -> tuple[str, str]:
    """What was run, and how."""
    inputs = ", ".join(f"{name} {spelt(shape)}" for name, shape in trial.fed_shapes.items())
    used = _counted(threads, "thread") if threads else "all cores"
    repeats = f"{_counted(rounds, 'round')} of {_counted(trial.repeats, 'run')}"
    return (
        trial.model.title + (f" ({inputs})" if inputs else ""),
        f"{used}, {repeats}, on {cpu_name() or machine.native_platform()}",
    )


def legend(timings: Sequence[Timing]) -> list[str]:
    """Build ids are too long to head a column."""
    return [
        f"#{number}  {timing.library}  (TensorFlow {timing.tensorflow}{_through(timing)})"
        for number, timing in enumerate(timings, 1)
    ]


def rows(timings: Sequence[Timing]) -> list[list[str]]:
    def row(measure: _Measure) -> list[str]:
        return [measure.title, *(measure.text(timing, timings[0]) for timing in timings)]

    table = [
        ["", *(f"#{number}" for number in range(1, len(timings) + 1))],
        *map(row, (_LOAD, _FIRST, _MEDIAN)),
        ["Spread", *(f"{t.spread_s / t.median_s if t.median_s else 0:.1%}" for t in timings)],
        *map(row, (_MEMORY, _SIZE)),
    ]
    if timings[1:]:
        table.append(["Largest difference", "", *map(_difference, timings[1:])])
    return table


def chart(timings: Sequence[Timing], heading: tuple[str, str]) -> str:
    """An SVG file."""
    names = labels([timing.library for timing in timings])
    names = [name + _through(timing) for name, timing in zip(names, timings, strict=True)]
    panels = {}
    for measure in (_MEDIAN, _FIRST, _MEMORY, _SIZE):
        longest = max(map(measure.of, timings)) or 1
        panels[measure.title] = [
            (name, measure.of(timing) / longest, measure.text(timing, timings[0]))
            for name, timing in zip(names, timings, strict=True)
        ]
    template = Path(__file__).with_name("templates") / "chart.svg.jinja"
    return render(template, title=heading[0], subtitle=heading[1], panels=panels, labels=names)


def labels(libraries: Sequence[str]) -> list[str]:
    """The shortest ends of their paths that tell them apart."""
    paths = [Path(os.path.normpath(Path(library).absolute())).parts for library in libraries]
    found = []
    for number, path in enumerate(paths, 1):
        others = [other for other in paths if other != path]
        ends = (path[-length:] for length in range(1, len(path)))
        end = next((e for e in ends if all(other[-len(e) :] != e for other in others)), path)
        found.append(Path(*end).as_posix() + (f" #{number}" if paths.count(path) > 1 else ""))
    return found


def _difference(timing: Timing) -> str:
    if timing.difference is None:
        return "unlike" if timing.unlike else "not compared"
    return f"{timing.difference:.2g}"


def _through(timing: Timing) -> str:
    return f", under {timing.through}" if timing.through else ""


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
