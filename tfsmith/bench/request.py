"""From the command's flags to the trial that every library gets."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tfsmith.catalog import Catalog
from tfsmith.models import Model, Signature
from tfsmith.models.reading import require_model
from tfsmith.problems import InputError, Problem, suggest
from tfsmith.session_config.encoding import encode
from tfsmith.session_config.flags import PATHS
from tfsmith.session_config.schema import Options, Schema
from tfsmith.verify.made_up import Shape, spelt
from tfsmith.verify.model_runs import Trial

_PASSED_ON = re.compile(r"(TF|ONEDNN)_(?!.*TOKEN$)")
"""Verification withholds these, but a user may want to time TF_ENABLE_ONEDNN_OPTS=0."""
_THREAD_VARIABLES = ("OMP_NUM_THREADS", "TF_NUM_INTRAOP_THREADS")
"""For oneDNN where it is built on OpenMP, and for pools that a session's options do not reach."""


def trial_of(
    path: Path,
    catalog: Catalog,
    *,
    signature: str,
    shapes: Sequence[str],
    outputs: Sequence[str],
    threads: int,
    runs: int,
) -> Trial:
    model = require_model(path)
    chosen = _signature(model, signature)
    chosen = replace(chosen, outputs=tuple(outputs) or chosen.outputs)
    if not chosen.outputs:
        raise _refusal(f"{path} has no output that can be found", "name a tensor with --output")
    sizes = dict(_shape(text, chosen) for text in shapes)
    _require_known_sizes(path, chosen, sizes)
    options: Options = {PATHS["intra_op_threads"]: threads}
    options[PATHS["inter_op_threads"]] = min(threads, 1)
    env = {name: value for name, value in os.environ.items() if _PASSED_ON.match(name)}
    trial = Trial(
        model=model,
        signature=chosen,
        types=catalog.element_types,
        shapes=sizes,
        config=encode(options, Schema.read(catalog)),
        env=env | dict.fromkeys(_THREAD_VARIABLES if threads else (), str(threads)),
        repeats=runs,
    )
    if obstacle := trial.obstacle():
        raise _refusal(f"{path}: {obstacle}", "choose another --shape or --signature")
    return trial


def count(flag: str, text: str, least: int, most: int) -> int:
    if not (re.fullmatch(r"[0-9]{1,9}", text) and least <= int(text) <= most):
        raise _refusal(f"{flag} cannot be '{text}'", f"use a whole number from {least} to {most}")
    return int(text)


def chart_file(text: str) -> Path:
    """Refused now, and not after minutes of timing."""
    file = Path(text)
    if file.suffix.lower() != ".svg" or file.is_dir():
        cause = "is a folder" if file.is_dir() else "does not end in .svg"
        raise _refusal(f"--chart: {file} {cause}", "name an SVG file, such as speed.svg")
    if not file.parent.is_dir():
        raise _refusal(f"--chart: there is no folder {file.parent}", "make it, or name another")
    if not os.access(file if file.exists() else file.parent, os.W_OK):
        raise _refusal(f"--chart: {file} cannot be written", "name a file in a folder of yours")
    return file


def _signature(model: Model, name: str) -> Signature:
    if not name:
        return next(iter(model.signatures.values()), Signature({}, ()))
    if model.tags is None or not model.signatures:
        cause = f"--signature: {model.title} has no signatures"
        raise _refusal(cause, "drop it; --output chooses what is fetched")
    if name not in model.signatures:
        cause = f"--signature: {model.title} has no signature '{name}'"
        raise _refusal(cause, suggest(name, model.signatures))
    return model.signatures[name]


def _shape(text: str, signature: Signature) -> tuple[str, Shape]:
    name, _, sizes = text.rpartition("=")
    inputs = signature.inputs
    if not inputs:
        raise _refusal(f"--shape {text}: the model has no inputs", "drop it")
    if not name and len(inputs) > 1:
        hint = f"write NAME={sizes}, with one of: {', '.join(inputs)}"
        raise _refusal(f"--shape {text}: the model has {len(inputs)} inputs", hint)
    name = name.removesuffix(":0") or next(iter(inputs))
    if name not in inputs:
        raise _refusal(f"--shape {text}: the model has no input '{name}'", suggest(name, inputs))
    if not re.fullmatch(r"scalar|[1-9][0-9]{0,17}([x,][1-9][0-9]{0,17})*", sizes):
        hint = "write sizes of 1 or more, as in 1x224x224x3, or 'scalar'"
        raise _refusal(f"--shape {text}: '{sizes}' is not a shape", hint)
    shape, own = tuple(map(int, re.findall("[0-9]+", sizes))), inputs[name].shape
    if own is not None and not _fits(shape, own):
        cause = f"--shape {text}: the model's input {name} is {spelt(own)}"
        raise _refusal(cause, "only a size that it leaves open, shown as N, can be chosen")
    return name, shape


def _fits(shape: Shape, own: Shape) -> bool:
    return len(shape) == len(own) and all(b in (a, -1) for a, b in zip(shape, own, strict=True))


def _require_known_sizes(path: Path, signature: Signature, given: dict[str, Shape]) -> None:
    """A batch is of one. Any other size decides the time, so it is not guessed."""
    flags = {
        name: f"--shape {name}={'SIZES' if fed.shape is None else spelt(fed.shape)}"
        for name, fed in signature.inputs.items()
        if name not in given and (fed.shape is None or -1 in fed.shape[1:])
    }
    if flags:
        hint = f"add {' '.join(flags.values())}, in numbers such as 1x224x224x3"
        raise _refusal(f"{path} leaves the size of {', '.join(flags)} open", hint)


def _refusal(message: str, hint: str) -> InputError:
    return InputError(Problem("usage", message, hint))
