"""Runs a trial on each library in turn, so that a busy spell of the machine hits them alike."""

import math
import statistics
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from tfsmith.catalog import Catalog
from tfsmith.inspection import open_package
from tfsmith.package.manifest import Promises
from tfsmith.problems import BuildError, Problem
from tfsmith.progress import Progress
from tfsmith.settings import Settings
from tfsmith.verify.model_runs import Trial
from tfsmith.verify.probe import Report
from tfsmith.verify.subject import Subject
from tfsmith.verify.verdict import Failed, Skipped


@dataclass(frozen=True, kw_only=True)
class Timing:
    library: str
    tensorflow: str
    load_s: float
    first_s: float
    median_s: float
    spread_s: float
    """Between the first and the third quartile of the runs."""
    peak_memory: int
    size: int
    """With its companions."""
    difference: float | None
    """The largest from the first library's outputs. None if they differ in shape or in NaNs."""


def compare(
    paths: Sequence[Path], trial: Trial, rounds: int, settings: Settings, progress: Progress
) -> list[Timing]:
    with ExitStack() as stack:
        subjects, sizes = zip(
            *(stack.enter_context(_opened(p, settings)) for p in paths), strict=True
        )
        reports: list[list[Report]] = [[] for _ in paths]
        with progress.stage("Time"):
            for turn in range(rounds * len(paths)):
                index = turn % len(paths)
                progress.advance(turn, rounds * len(paths), "actions", paths[index].name)
                reports[index].append(_run(paths[index], subjects[index], trial))
        outputs = [trial.results(s.probe, r[-1]) for s, r in zip(subjects, reports, strict=True)]
    return [
        _summary(path, own, size, largest_difference(outputs[0], values))
        for path, own, size, values in zip(paths, reports, sizes, outputs, strict=True)
    ]


def largest_difference(
    left: Sequence[Sequence[float]], right: Sequence[Sequence[float]]
) -> float | None:
    if list(map(len, left)) != list(map(len, right)):
        return None
    pairs = (
        pair
        for ours, theirs in zip(left, right, strict=True)
        for pair in zip(ours, theirs, strict=True)
    )
    gaps = [abs(a - b) for a, b in pairs if a != b and not (math.isnan(a) and math.isnan(b))]
    return float(max(gaps, default=0)) if all(map(math.isfinite, gaps)) else None


@contextmanager
def _opened(path: Path, settings: Settings) -> Iterator[tuple[Subject, int]]:
    with open_package(path) as package, tempfile.TemporaryDirectory(prefix="tfsmith-") as scratch:
        file, platform = package.library.path, package.library.binary.platform
        if not (processor := Catalog(settings.catalog).processor(platform)):
            raise _failure(path, f"it is for {platform}")
        subject = Subject(
            folder=file.parent,
            library=file.name,
            tensorflow="",
            platform=platform,
            cpu="none",  # so that it runs on this very CPU, or not at all
            api="c",
            processor=processor,
            promises=Promises(),
            recipe={},
            scratch=Path(scratch),
            settings=settings,
        )
        yield subject, sum(library.path.stat().st_size for library in package.libraries)


def _run(path: Path, subject: Subject, trial: Trial) -> Report:
    try:
        return trial.run(subject.probe, subject.launcher, subject.folder / subject.library)
    except (Failed, Skipped) as cause:
        raise _failure(path, cause) from None


def _summary(path: Path, reports: list[Report], size: int, difference: float | None) -> Timing:
    runs = [seconds for report in reports for seconds in report.runs_s]
    low, median, high = statistics.quantiles(runs, n=4, method="inclusive")
    return Timing(
        library=str(path),
        tensorflow=reports[0].version,
        load_s=statistics.median(report.load_s for report in reports),
        first_s=statistics.median(report.first_s for report in reports),
        median_s=median,
        spread_s=high - low,
        peak_memory=max(report.memory for report in reports),
        size=size,
        difference=difference,
    )


def _failure(path: Path, cause: object) -> BuildError:
    hint = (
        f"`tfsmith doctor {path} --model MODEL` looks for the cause; --shape sets an input's size"
    )
    return BuildError(Problem("bench-failed", f"{path} does not run the model: {cause}", hint))
