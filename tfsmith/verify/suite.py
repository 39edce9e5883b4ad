"""Which checks a library gets."""

from functools import partial

from tfsmith.package.manifest import Check
from tfsmith.verify import binding, gpu, linking, models, reading, running
from tfsmith.verify.subject import Subject
from tfsmith.verify.verdict import judge

_READING = {
    "exports": reading.exports,
    "dependencies": reading.dependencies,
    "gpu": gpu.check,
    "binding": binding.check,
}
_RUNNING = {
    "version": running.version,
    "ops": running.ops,
    "graph": running.graph,
    "model": models.check,
    "cpu": running.cpu,
    "headers": linking.headers,
    "cmake": linking.cmake,
    "pkg-config": linking.pkg_config,
    "c++": linking.cxx,
}


def check_library(subject: Subject, *, may_run: bool = True) -> list[Check]:
    first = judge("format", partial(reading.file_format, subject))
    checks = [first]
    applies = {
        "gpu": "cuda" in subject.recipe,
        "binding": bool(subject.recipe.get("binding")),
        "ops": bool(subject.promises.ops),
        # A stored build does not hold its models. There, `ops` covers what they use.
        "model": bool(subject.models),
        "c++": subject.api == "cc",
    }
    for name, check in (_READING | _RUNNING).items():
        if not applies.get(name, True):
            continue
        if first.status == "failed":
            checks.append(Check(name=name, status="skipped", detail="the format is wrong"))
        elif name in _RUNNING and not may_run:
            checks.append(Check(name=name, status="skipped", detail="altered files are not run"))
        else:
            checks.append(judge(name, partial(check, subject)))
    return checks
