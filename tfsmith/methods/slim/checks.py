"""What slim cannot build, said before anything is fetched."""

from collections.abc import Iterator

from tfsmith.catalog import Catalog
from tfsmith.catalog.facts import SlimSources
from tfsmith.methods.bazel_flags import flag_problems
from tfsmith.methods.slim import demand, ops, selection
from tfsmith.methods.source import source_problems
from tfsmith.models import UnreadableModelError, Use
from tfsmith.problems import Problem, suggest
from tfsmith.spec import Spec

# Keys that would be ignored silently: the cause, and the fix.
_UNUSED_KEYS = {
    "cuda": ("slim builds run on the CPU only", "drop 'cuda'"),
    "rocm": ("slim builds run on the CPU only", "drop 'rocm'"),
    "sycl": ("slim builds run on the CPU only", "drop 'sycl'"),
    "compiler": ("slim always uses its own clang", "drop 'compiler'"),
    "patches": ("slim applies no patches", "patch a copy, and name it under 'source'"),
}


def of_spec(spec: Spec, catalog: Catalog) -> Iterator[Problem]:
    recipe = spec.recipe
    if recipe.tensorflow in catalog.slim_versions:
        yield from _unknown_ops(spec, catalog)
        yield from _models(spec, catalog)
    else:
        cause = f"slim does not build {recipe.tensorflow}"
        hint = f"use {' or '.join(catalog.slim_versions)}"
        yield spec.problem("tensorflow", "release-unsupported", cause, hint)
    if recipe.platform not in catalog.toolchain.targets:
        cause = f"slim does not build for {recipe.platform}"
        hint = f"use {', '.join(catalog.toolchain.targets)}, or 'method: wheel'"
        yield spec.problem("platform", "platform-unsupported", cause, hint)
    for key, (cause, hint) in _UNUSED_KEYS.items():
        if getattr(recipe, key):
            yield spec.problem(key, "key-unsupported", cause, hint)
    if recipe.api != "c":
        yield spec.problem("api", "key-unsupported", "slim has only the C API", "use 'api: c'")
    if recipe.monolithic is False:
        cause = "a slim library is always one file"
        yield spec.problem("monolithic", "key-unsupported", cause, "drop 'monolithic'")
    yield from _bazel(spec, catalog.toolchain.bazel_version)
    yield from flag_problems(spec)
    yield from source_problems(spec)


def _unknown_ops(spec: Spec, catalog: Catalog) -> Iterator[Problem]:
    version = spec.recipe.tensorflow
    known = ops.available(catalog.slim_sources(version)) | set(
        catalog.slim_release(version).presets
    )
    for word in spec.recipe.ops:
        if word not in known:
            hint = suggest(word, sorted(known), "`tfsmith ops` lists what slim can build")
            yield spec.problem("ops", "op-unknown", f"slim has no op or preset '{word}'", hint)


def _models(spec: Spec, catalog: Catalog) -> Iterator[Problem]:
    version = spec.recipe.tensorflow
    release, sources = catalog.slim_release(version), catalog.slim_sources(version)
    for path in spec.model_paths:
        try:
            model = demand.read(path)
        except UnreadableModelError as error:
            yield spec.problem("model", "model-invalid", str(error), error.hint)
            continue
        demands = ops.demands((), [model], release, sources)
        unserved = (each.use for each in demands if not selection.is_served(each, sources))
        if lacking := sorted({_described(use, sources) for use in unserved}):
            cause = f"slim has no kernel for what {model.title} uses: {', '.join(lacking)}"
            hint = "for all of upstream's ops, drop 'model' and set 'method: full' or 'wheel'"
            yield spec.problem("model", "op-unavailable", cause, hint)


def _described(use: Use, sources: SlimSources) -> str:
    constrained = {key for offered in sources.offers.get(use.op, {}).values() for key in offered}
    types = ", ".join(f"{key}={type}" for key, type in use.types if key in constrained)
    return f"{use.op} ({types})" if types else use.op


def _bazel(spec: Spec, provisioned: str) -> Iterator[Problem]:
    wanted = spec.recipe.bazel.version
    if wanted and not f"{provisioned}.".startswith(f"{wanted}."):
        cause = f"slim builds with Bazel {provisioned}"
        yield spec.problem("bazel.version", "bazel-version", cause, "drop the version")
