"""From the command's flags to the trial that every library gets."""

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
from tfsmith.verify.model_runs import Trial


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
        raise _refusal(f"{path} has no output that can be found", "name one with --output")
    sizes = dict(_shape(text, chosen) for text in shapes)
    for name, fed in chosen.inputs.items():
        if name not in sizes and (fed.shape is None or -1 in fed.shape[1:]):
            known = "x".join("N" if n < 0 else str(n) for n in fed.shape) if fed.shape else "1x2x3"
            hint = f"give it, as in --shape {name}={known}"
            raise _refusal(f"{path} leaves the size of its input {name} open", hint)
    options: Options = {PATHS["intra_op_threads"]: threads}
    options[PATHS["inter_op_threads"]] = min(threads, 1)
    return Trial(
        model=model,
        signature=chosen,
        types=catalog.element_types,
        shapes=sizes,
        config=encode(options, Schema.read(catalog)),
        repeats=runs,
    )


def count(flag: str, text: str, least: int) -> int:
    if not re.fullmatch(r"[0-9]{1,6}", text) or int(text) < least:
        raise _refusal(f"{flag}: '{text}' is not a count", f"use a whole number, {least} or more")
    return int(text)


def _signature(model: Model, name: str) -> Signature:
    if name and name not in model.signatures:
        cause = f"--signature: {model.path} has no signature '{name}'"
        raise _refusal(cause, suggest(name, model.signatures))
    return (
        model.signatures[name] if name else next(iter(model.signatures.values()), Signature({}, ()))
    )


def _shape(text: str, signature: Signature) -> tuple[str, tuple[int, ...]]:
    name, _, sizes = text.rpartition("=")
    if not name and len(signature.inputs) == 1:
        [name] = signature.inputs
    if name not in signature.inputs:
        hint = f"write NAME=SIZES; {suggest(name, signature.inputs)}"
        raise _refusal(f"--shape {text}: the model has no input '{name}'", hint)
    if not re.fullmatch(r"[0-9]{1,9}([x,][0-9]{1,9})*", sizes):
        raise _refusal(f"--shape {text}: '{sizes}' is not a shape", "write it as 1x224x224x3")
    return name, tuple(map(int, re.split("[x,]", sizes)))


def _refusal(message: str, hint: str) -> InputError:
    return InputError(Problem("usage", message, hint))
