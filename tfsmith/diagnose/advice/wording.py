"""A candidate as a recipe, with comments that say why."""

import json
import textwrap
from collections.abc import Iterable, Iterator

from tfsmith.binary import newest
from tfsmith.bindings import Binding
from tfsmith.catalog.versions import series
from tfsmith.diagnose.advice.candidates import Candidate, Target
from tfsmith.diagnose.advice.ranking import Verdict
from tfsmith.diagnose.cards import dotted

_METHODS = {
    "wheel": "An official wheel fits, so nothing is compiled: its library is lifted in seconds.",
    "slim": (
        "Slim compiles in minutes, and has only the ops asked for below. To get just what your own "
        "frozen graph or SavedModel needs, replace the `ops` line with `model: PATH`. If `check` "
        "refuses the model, run `tfsmith new --method full`."
    ),
    "full": "A full build has every op, and takes hours.",
}
_GUESS = "The catalog has not read this wheel. The build does, and refuses it if it does not fit."


def recipe(verdict: Verdict, target: Target, binding: Binding | None, notes: Iterable[str]) -> str:
    candidate = verdict.candidate
    lines = [
        *_comments(_METHODS[candidate.method], *([_GUESS] if candidate.is_guess else []), *notes),
        f"tensorflow: {candidate.release}",
        f"platform: {target.platform}",
        f"cpu: {target.cpu}  # the oldest CPU that it must run on",
        f"method: {candidate.method}",
    ]
    if candidate.method == "slim":
        lines.append(_ops(binding))
    lines += _cuda(candidate, target)
    if binding:
        file = binding.file_name(candidate.needs.system)
        lines.append(f"binding: {binding}  # loads {file}")
    return "\n".join([*lines, ""])


def _ops(binding: Binding | None) -> str:
    if binding and "saved-models" in binding.row.core:
        return "ops: inference  # every op that slim has, since this binding loads SavedModels"
    return "ops: vision  # for frozen image models; `inference` is every op that slim has"


def _cuda(candidate: Candidate, target: Target) -> Iterator[str]:
    if not (cuda := candidate.needs.cuda):
        return
    assert cuda.version
    system, facts = candidate.needs.system, target.catalog.cuda
    drivers = [facts.oldest_driver(series(cuda.version), system)]
    for card in target.cards:  # none runs on a driver from before its first toolkit
        knowing = (row for row in facts.toolkits.values() if card.capability in row.capabilities)
        drivers += [row.drivers.get(system) for row in knowing][:1]
    driver = newest(drivers)
    yield from _comments(
        f"For {' and '.join(map(str, target.cards))}. The machine needs CUDA {cuda.version}, "
        f"cuDNN {cuda.cudnn} and NVIDIA's driver {driver} or later."
    )
    yield "cuda:"
    if candidate.method == "full":
        yield f"  version: {json.dumps(cuda.version)}"
        yield f"  cudnn: {json.dumps(cuda.cudnn)}"
        codes = set(cuda.sass)
    else:
        codes = {
            card.number
            for card in target.cards
            if card.runs_machine_code(cuda.sass, target.catalog) or card.runs_ptx(cuda.ptx)
        }
    yield f"  compute_capabilities: [{', '.join(map(dotted, sorted(codes)))}]"


def _comments(*paragraphs: str) -> Iterator[str]:
    """A name from a machine file stays within its comment, and any console can show it."""
    for paragraph in paragraphs:
        plain = "".join(c if c.isascii() and c.isprintable() else " " for c in paragraph)
        yield from (f"# {line}" for line in textwrap.wrap(plain, 98, break_on_hyphens=False))
