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
    threads="Threads for each op, or 0 for all cores. Default: 1.",
    runs="Timed runs in each process. Default: 10.",
    rounds="Processes for each library. Default: 3.",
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
        chart_file = request.chart_file(chart) if chart else None
        thread_count = request.count("--threads", threads, 0, 1024)
        round_count = request.count("--rounds", rounds, 1, 1000)
        settings = settings_of(context)
        trial = request.trial_of(
            Path(model),
            Catalog(settings.catalog),
            signature=signature,
            shapes=shape,
            outputs=output,
            threads=thread_count,
            runs=request.count("--runs", runs, 1, 1_000_000),
        )
        timings = compare(list(map(Path, path)), trial, round_count, settings, for_stderr())
        conditions = presenting.conditions(trial, thread_count, round_count)
        if json:
            printing.as_json(list(map(asdict, timings)))
        else:
            print(*conditions, "", *presenting.legend(timings), "", sep="\n")
            printing.table(presenting.rows(timings))
        if chart_file:
            chart_file.write_text(presenting.chart(timings, conditions), "utf-8")
