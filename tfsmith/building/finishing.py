"""From a plan's outputs to a verified, described and archived folder."""

import json
import shutil
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from pathlib import Path

from tfsmith.package import names, payload
from tfsmith.package.manifest import Check, Manifest, Pinned
from tfsmith.package.packages import write_packages
from tfsmith.plan import Plan, bind
from tfsmith.problems import BuildError, Problem
from tfsmith.runners.folder import BuildFolder
from tfsmith.settings import Settings
from tfsmith.spec import Spec
from tfsmith.verify.requirements import requirements
from tfsmith.verify.subject import Subject
from tfsmith.version import __version__


def collect(spec: Spec, plan: Plan, folder: BuildFolder, settings: Settings) -> Subject:
    destination = folder.root / "payload"
    (folder.root / "checks").mkdir()
    return Subject(
        folder=destination,
        library=payload.lay_out(plan, spec.recipe, folder.locate, destination),
        tensorflow=plan.tensorflow,
        platform=spec.recipe.platform,
        cpu=spec.cpu,
        api=spec.recipe.api,
        processor=spec.processor,
        promises=plan.promises,
        recipe=spec.record,
        scratch=folder.root / "checks",
        settings=settings,
        models=tuple(spec.model_paths),
        spare_compiler=tuple(bind(word, folder.values()) for word in plan.c_compiler),
    )


def require_no_failure(subject: Subject, checks: Iterable[Check]) -> None:
    hint = f"nothing was published; the rejected files are in {subject.folder}"
    if failed := [check for check in checks if check.status == "failed"]:
        raise BuildError(*(Problem("check-failed", f"{c.name}: {c.detail}", hint) for c in failed))


def describe(
    spec: Spec,
    plan: Plan,
    subject: Subject,
    checks: list[Check],
    inputs: Iterable[Pinned],
    toolchain: Mapping[str, object],
) -> Manifest:
    return Manifest(
        tfsmith=__version__,
        id=spec.id,
        recipe=spec.record,
        inputs=tuple(inputs),
        toolchain={"bazel": plan.bazel_version or None, **toolchain},
        steps=tuple(map(asdict, plan.steps)),
        library=subject.library,
        files=tuple(
            payload.describe(subject.folder, f) for f in payload.file_names(subject.folder)
        ),
        promises=plan.promises,
        stand_ins=plan.stand_ins,
        requires=requirements(subject, checks),
        checks=tuple(checks),
    )


def complete(
    folder: Path, manifest: Manifest, log_file: Path, run: Mapping[str, object]
) -> list[Problem]:
    """Returns warnings."""
    manifest.write(folder / names.MANIFEST)
    warnings = write_packages(folder, manifest)
    shutil.copyfile(log_file, folder / names.LOG)
    (folder / names.RUN_RECORD).write_text(json.dumps(run, indent=2) + "\n", "utf-8")
    return warnings
