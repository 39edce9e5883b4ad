"""Whether the release exists, and has what the recipe asks of it."""

from collections.abc import Iterator

from tfsmith.catalog import Catalog
from tfsmith.catalog.versions import numbers, series
from tfsmith.methods.full.choice import Choice
from tfsmith.problems import Problem
from tfsmith.spec import Spec

# Keys that would be ignored silently: the cause, and the fix.
_UNUSED_KEYS = {
    "ops": ("a full build has every op", "drop 'ops', or set 'method: slim'"),
    "model": ("a full build has every op", "drop 'model', or set 'method: slim'"),
}


def refusals(spec: Spec, catalog: Catalog) -> Iterator[Problem]:
    """Releases that no row describes, so that nothing more can be said of them."""
    version, upstream = spec.recipe.tensorflow, catalog.upstream
    nearest = upstream.nearest(version)
    known = max(upstream.series[nearest].archives, key=numbers)
    if instead := upstream.misnamed.get(version):
        cause = f"the tag v{version} is not a {series(version)} release, and builds differently"
        yield spec.problem("tensorflow", "release-unsupported", cause, f"use {instead}")
    elif numbers(version) < numbers(nearest):
        cause = f"{version} is older than any release that tfsmith builds"
        yield spec.problem("tensorflow", "release-unsupported", cause, f"use {known} or later")
    elif nearest != series(version) and nearest != max(upstream.series, key=numbers):
        cause = f"there is no TensorFlow {series(version)}"
        yield spec.problem("tensorflow", "release-unknown", cause, f"use {known}")


def problems(spec: Spec, choice: Choice, catalog: Catalog) -> Iterator[Problem]:
    yield from _catalogued(spec, choice, catalog)
    yield from _platform(spec, catalog)
    yield from _library(spec, catalog)
    for key, (cause, hint) in _UNUSED_KEYS.items():
        if getattr(spec.recipe, key):
            yield spec.problem(key, "key-unsupported", cause, hint)
    for patch in (file for file in spec.patch_files if not file.is_file()):
        yield spec.problem("patches", "value-invalid", f"{patch} is a folder", "name each file")


def _catalogued(spec: Spec, choice: Choice, catalog: Catalog) -> Iterator[Problem]:
    version = spec.recipe.tensorflow
    archives = catalog.upstream.row(version).archives
    if version not in archives:
        cause = f"the catalog lacks {version}, and plans it as {catalog.upstream.nearest(version)}"
        hint = "its own .bazelversion and rc file will overrule the catalog"
        yield spec.problem("tensorflow", "release-uncatalogued", cause, hint, warning=True)
    if not (choice.sha256 or spec.recipe.source):
        url = catalog.eras.archive.format(version=version)
        hint = f"add `source: {{url: {url}, sha256: HASH}}`"
        if pinned := [other for other, sha256 in archives.items() if sha256]:
            hint = f"use {pinned[-1]}, or {hint}"
        cause = f"the catalog has no hash for the sources of {version}"
        yield spec.problem("tensorflow", "hash-missing", cause, hint, warning=True)


def _platform(spec: Spec, catalog: Catalog) -> Iterator[Problem]:
    recipe, features = spec.recipe, catalog.upstream.features
    supported = features.platforms.get(recipe.platform)
    if recipe.system == "windows":
        supported = features.windows_by_bazel
    if supported and recipe.tensorflow not in supported:
        # Those trees have the rules for Windows and Arm Linux, and some builds got through.
        is_plausible = recipe.system != "macos"
        cause = f"{recipe.tensorflow} is not known to build with Bazel on {recipe.platform}"
        hint = f"use TensorFlow {supported}"
        yield spec.problem("platform", "platform-unsupported", cause, hint, warning=is_plausible)
    if recipe.image and recipe.system != "linux":
        cause = f"a build for {recipe.platform} does not run in Docker"
        yield spec.problem("image", "key-unsupported", cause, "drop 'image'")


def _library(spec: Spec, catalog: Catalog) -> Iterator[Problem]:
    recipe, features = spec.recipe, catalog.upstream.features
    if recipe.system != "windows":
        is_doubled = recipe.api == "cc" and recipe.tensorflow not in features.monolithic_cc
        if recipe.monolithic and is_doubled:
            cause = "this monolithic C++ library registers everything twice, and fails to load"
            hint = f"drop 'monolithic', or use TensorFlow {features.monolithic_cc}"
            yield spec.problem("monolithic", "key-unsupported", cause, hint)
        return
    if recipe.monolithic is False:
        cause = "a Windows library is always one DLL"
        yield spec.problem("monolithic", "key-unsupported", cause, "drop 'monolithic'")
    if recipe.api == "cc" and recipe.tensorflow not in features.windows_cc:
        cause = f"a DLL of {recipe.tensorflow} exports only the C API"
        hint = f"use 'api: c', or TensorFlow {features.windows_cc}"
        yield spec.problem("api", "key-unsupported", cause, hint)
    if recipe.rename and not recipe.rename.lower().endswith(".dll"):
        hint = f"write {recipe.rename.partition('.')[0]}.dll"
        yield spec.problem("rename", "value-invalid", "a DLL's name ends in .dll", hint)
