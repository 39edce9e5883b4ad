"""Checks that the library loads and runs the recipe's models."""

import re
from pathlib import Path

from tfsmith.catalog import Catalog
from tfsmith.models import Model, Signature, UnreadableModelError
from tfsmith.models.reading import read_model
from tfsmith.verify import made_up
from tfsmith.verify.commands import TimedOut
from tfsmith.verify.model_runs import Trial
from tfsmith.verify.probe import Refused
from tfsmith.verify.subject import Subject
from tfsmith.verify.verdict import Failed, Skipped

_ABOUT_THE_DATA = {3, 5, 8, 9, 11}
"""TF_Code's INVALID_ARGUMENT, NOT_FOUND, RESOURCE_EXHAUSTED, FAILED_PRECONDITION, OUT_OF_RANGE."""
_LACKING = re.compile(
    r"OpKernel|not registered|(?:un|not )supported (?:data ?)?type"
    r"|(?:type|Cast) .{0,40}not supported",
    re.IGNORECASE,
)
"""TensorFlow reports what a library lacks under those codes too."""
_LONGEST_REASON = 200
_ONLY_LOADING = Signature({}, ())


def check(subject: Subject) -> str:
    """Passes if each model loads, and runs at least one of its signatures, if it has any."""
    findings = [_finding(subject, _read(path)) for path in subject.models]
    detail = "; ".join(text for text, _ in findings)
    if not all(is_proven for _, is_proven in findings):
        raise Skipped(f"{detail}; try it on real inputs, or with `tfsmith bench --shape`")
    return detail


def _read(path: Path) -> Model:
    try:
        return read_model(path)
    except UnreadableModelError as error:
        raise Failed(str(error)) from None


def _finding(subject: Subject, model: Model) -> tuple[str, bool]:
    title = model.title
    try:
        _run(subject, _trial(subject, model, _ONLY_LOADING, {}))
        runnable = {name: each for name, each in model.signatures.items() if each.outputs}
        reasons = {name: _why_not_run(subject, model, each) for name, each in runnable.items()}
    except Failed as failure:
        raise Failed(f"{title}: {failure}") from None
    if not reasons:
        return f"{title} loads, and has no signature to run", True

    def named(names: list[str]) -> str:
        return "" if model.tags is None else f" {', '.join(names)}"

    ran = [name for name, reason in reasons.items() if not reason]
    text = f"{title} loads" + (f" and runs{named(ran)}" if ran else "")
    if left := [name for name in reasons if name not in ran]:
        # The manifest may hold no path of this machine.
        reason = str(reasons[left[0]]).replace(str(model.path), title)[:_LONGEST_REASON]
        text += f", but did not run{named(left)} on made-up inputs ({reason})"
    return text, bool(ran)


def _why_not_run(subject: Subject, model: Model, signature: Signature) -> str | None:
    """Raises Failed if the library is at fault, and not the inputs."""
    reasons, faults = [], []
    for shapes in made_up.guesses(signature):
        trial = _trial(subject, model, signature, shapes)
        if obstacle := trial.obstacle():
            reasons.append(obstacle)
            continue
        try:
            _run(subject, trial)
        except Refused as refusal:
            if _LACKING.search(refusal.message):
                raise
            if refusal.code in _ABOUT_THE_DATA:
                reasons.append(refusal.message)
            else:
                faults.append(refusal)
        except TimedOut:
            if not subject.launcher:
                raise
            return "it takes too long under emulation"
        else:
            return None
    # A wrong guess at a size can also lead a kernel to a case that nobody implemented.
    if not reasons:
        raise faults[0]
    return faults[0].message if faults else reasons[0]


def _trial(
    subject: Subject, model: Model, signature: Signature, shapes: dict[str, made_up.Shape]
) -> Trial:
    types = Catalog(subject.settings.catalog).element_types
    return Trial(model=model, signature=signature, types=types, shapes=shapes)


def _run(subject: Subject, trial: Trial) -> None:
    trial.run(subject.probe, subject.launcher, subject.folder / subject.library)
