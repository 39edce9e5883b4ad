"""Checks that the library loads and runs the recipe's models."""

import re

from tfsmith.catalog import Catalog
from tfsmith.models import Model, Signature
from tfsmith.models.reading import read_model
from tfsmith.verify.model_runs import Trial
from tfsmith.verify.subject import Subject
from tfsmith.verify.verdict import Failed, Skipped

# Made-up inputs may not suit a model. That shows only in a kernel that exists, and is running.
_INPUT_REFUSED = re.compile(r"running the graph: \[3\]")
_LACKING = re.compile(r"OpKernel|not registered|is not supported")


def check(subject: Subject) -> str:
    if not subject.models:
        raise Skipped("a build does not hold its models; `tfsmith bench --model` runs one")
    return "; ".join(_run(subject, read_model(path)) for path in subject.models)


def _run(subject: Subject, model: Model) -> str:
    types = Catalog(subject.settings.catalog).element_types
    ran, refused = [], []
    for name, signature in (model.signatures or {"": Signature({}, ())}).items():
        trial = Trial(model=model, signature=signature, types=types)
        try:
            trial.run(subject.probe, subject.launcher, subject.folder / subject.library)
        except Failed as failure:
            if not _INPUT_REFUSED.search(str(failure)) or _LACKING.search(str(failure)):
                raise Failed(f"{model.path.name}: {failure}") from None
            refused.append(name)
        else:
            ran += [name] if signature.outputs else []
    findings = [f"{model.path.name} loads", *([f"runs {', '.join(ran)}"] if ran else [])]
    findings += [f"refuses made-up inputs for {', '.join(refused)}"] if refused else []
    return ", and ".join(findings)
