"""Runs a trial on each library in turn, so that a busy spell of the machine hits them alike."""

import math
import statistics
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from itertools import chain, starmap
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

Results = Sequence[Sequence[float]]


@dataclass(frozen=True, kw_only=True)
class Timing:
    library: str
    tensorflow: str
    load_s: float
    first_s: float
    median_s: float
    spread_s: float
    """Between the first and the third quartile of the runs."""
    cores: float
    """How many were busy during the runs, on average."""
    peak_memory: int
    size: int
    """With its companions."""
    difference: float | None
    """The largest from the first library's outputs. None if no numbers could be compared."""
    unlike: bool
    """Its outputs differ from those in size, or in where they are infinite or NaN."""
    through: str | None
    """Wine or qemu, if the library does not run directly."""


def compare(
    paths: Sequence[Path], trial: Trial, rounds: int, settings: Settings, progress: Progress
) -> list[Timing]:
    with ExitStack() as stack:
        entrants = [stack.enter_context(_opened(path, settings)) for path in paths]
        for number in range(1, rounds + 1):
            with progress.stage(f"Round {number} of {rounds}"):
                for entrant in entrants:
                    entrant.run(trial)
        reference = entrants[0].results(trial)
        return [
            entrant.summary(largest_difference(reference, entrant.results(trial)))
            for entrant in entrants
        ]


def largest_difference(left: Results, right: Results) -> float | None:
    """Infinite if they are unlike, and None if they hold no numbers."""
    if list(map(len, left)) != list(map(len, right)):
        return math.inf
    pairs = zip(chain.from_iterable(left), chain.from_iterable(right), strict=True)
    return max(starmap(_gap, pairs), default=None)


def _gap(a: float, b: float) -> float:
    if a == b or (math.isnan(a) and math.isnan(b)):
        return 0.0
    return math.inf if math.isnan(a - b) else float(abs(a - b))


@dataclass
class _Entrant:
    path: Path
    subject: Subject
    size: int
    reports: list[Report] = field(default_factory=list)

    def run(self, trial: Trial) -> None:
        subject = self.subject
        try:
            report = trial.run(subject.probe, subject.launcher, subject.folder / subject.library)
        except Skipped as reason:
            raise _unrunnable(self.path, reason) from None
        except Failed as failure:
            hint = (
                "`tfsmith doctor LIBRARY --model MODEL` says what it lacks; "
                "if the made-up inputs are the cause, try another --shape or --signature"
            )
            cause = f"{self.path} does not run {trial.model.title}: {failure}"
            raise BuildError(Problem("bench-failed", cause, hint)) from None
        self.reports.append(report)

    def results(self, trial: Trial) -> Results:
        return trial.results(self.subject.probe, self.reports[-1])

    def summary(self, difference: float | None) -> Timing:
        reports, launcher = self.reports, self.subject.launcher
        runs = [seconds for report in reports for seconds in report.runs_s]
        low, _, high = statistics.quantiles(runs, method="inclusive") if runs[1:] else runs * 3
        return Timing(
            library=str(self.path),
            tensorflow=reports[0].version,
            load_s=statistics.median(report.load_s for report in reports),
            first_s=statistics.median(report.first_s for report in reports),
            median_s=statistics.median(runs),
            spread_s=high - low,
            cores=statistics.median(report.cores for report in reports),
            peak_memory=max(report.memory for report in reports),
            size=self.size,
            difference=None if difference == math.inf else difference,
            unlike=difference == math.inf,
            through=("Wine" if self.subject.system == "windows" else "qemu") if launcher else None,
        )


@contextmanager
def _opened(path: Path, settings: Settings) -> Iterator[_Entrant]:
    with open_package(path) as package, tempfile.TemporaryDirectory(prefix="tfsmith-") as scratch:
        file, platform = package.library.path, package.library.binary.platform
        if not (processor := Catalog(settings.catalog).processor(platform)):
            raise _unrunnable(path, f"it is for {platform}")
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
        yield _Entrant(path, subject, sum(each.path.stat().st_size for each in package.libraries))


def _unrunnable(path: Path, reason: object) -> BuildError:
    # Verification's reasons end in advice of their own.
    cause = f"{path} cannot be run here: {str(reason).replace('tfsmith verify', 'tfsmith bench')}"
    return BuildError(Problem("bench-failed", cause, "`tfsmith doctor LIBRARY` says more"))
