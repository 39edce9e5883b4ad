"""The command that times libraries."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from invoke.context import Context

from tfsmith.cli import printing
from tfsmith.cli.command import command, settings_of
from tfsmith.cli.outcome import reporting
from tfsmith.problems import InputError, Problem


@command(
    "bench",
    path="A library, build folder or archive. Name several; ratios are to the first.",
    model="A frozen GraphDef, or the folder of a SavedModel.",
    signature="Which of a SavedModel's to run. Default: serving_default.",
    shape="[INPUT=]1x224x224x3, where the model leaves a size open. May be repeated.",
    output="A tensor to fetch, in place of the model's own. May be repeated.",
    threads="Threads for each op, or 0 for all cores.",
    runs="Timed runs in each process.",
    rounds="Processes for each library.",
    chart="An SVG file to write.",
)
def bench(
    context: Context,
    path: Any = None,
    model: str = "",
    signature: str = "",
    shape: Any = None,
    output: Any = None,
    threads: str = "1",
    runs: str = "10",
    rounds: str = "3",
    chart: str = "",
    json: bool = False,
    traceback: bool = False,
) -> None:
    """Time libraries on a model, side by side. This runs them.

    Example: tfsmith bench builds/*-avx-* builds/*-avx2-* --model model.pb --chart speed.svg
    """
    with reporting(as_json=json, traceback=traceback):
        from tfsmith.bench import presenting, request
        from tfsmith.bench.timing import compare
        from tfsmith.catalog import Catalog
        from tfsmith.cli.progress import for_stderr

        if not (path and model):
            hint = "as in: tfsmith bench builds/ONE builds/OTHER --model model.pb"
            raise InputError(Problem("usage", "bench needs libraries and a model", hint))
        settings = settings_of(context)
        trial = request.trial_of(
            Path(model),
            Catalog(settings.catalog),
            signature=signature,
            shapes=shape,
            outputs=output,
            threads=request.count("--threads", threads, 0),
            runs=request.count("--runs", runs, 2),
        )
        turns = request.count("--rounds", rounds, 1)
        timings = compare(list(map(Path, path)), trial, turns, settings, for_stderr())
        if json:
            printing.as_json(list(map(asdict, timings)))
        else:
            printing.table(presenting.rows(timings))
        if chart:
            Path(chart).write_text(presenting.chart(timings, trial.model.path.name), "utf-8")
