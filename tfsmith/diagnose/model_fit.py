"""Which of a model's ops a library lacks, read from its bytes."""

from collections.abc import Iterable, Iterator

from tfsmith.binary import KERNELS_MARKER
from tfsmith.binary.reader import open_image
from tfsmith.catalog import Catalog
from tfsmith.inspection import Package
from tfsmith.inspection.libraries import reading
from tfsmith.models import Model, Use
from tfsmith.problems import Problem

_REBUILD = "add the model under 'model' in the library's recipe, and build it again"
_OFFICIAL = "use the TensorFlow release that saved the model, or load the library of a custom op"


def problems_of(model: Model, package: Package, catalog: Catalog) -> Iterator[Problem]:
    is_slim = bool(package.library.binary.cpu)
    with reading(package.name_of(package.library)):
        listed = _stamped_kernels(package)
        if listed:
            lacking = {name for use in model.uses for name in _unlisted(use, listed, catalog)}
        else:
            proven = package.manifest.promises.ops if package.manifest else ()
            lacking = _unnamed(set(model.ops).difference(proven), package)
    if lacking:
        cause = f"the library lacks what {model.title} uses: {', '.join(sorted(lacking))}"
        hint = f"{_REBUILD if is_slim else _OFFICIAL}. The model is not damaged"
        yield Problem("op-missing", cause, hint)
    if is_slim and not listed:
        yield from _of_early_slim(model)


def _of_early_slim(model: Model) -> Iterator[Problem]:
    """The list of kernels and the SavedModel loader came together."""
    if model.tags is not None:
        cause = f"{model.title} is a SavedModel, and this slim library predates their loader"
        yield Problem("saved-model-unsupported", cause, _REBUILD)
    else:
        cause = "kernels: unchecked; this slim library names more ops than it runs"
        yield Problem("unchecked", cause, "`tfsmith bench` runs the model on it", "warning")


def _stamped_kernels(package: Package) -> set[str]:
    """Words such as Mean, Mean.T and Mean.T.1: an op, a constrained attribute, and its type."""
    with open_image(package.library.path) as image:
        section = image.section(".tfsmith")
        stamps = image.read("a section", section.offset, section.size) if section else b""
    words = stamps.partition(KERNELS_MARKER.encode())[2].partition(b"\0")[0]
    return set(words.decode("ascii", "replace").split())


def _unlisted(use: Use, listed: set[str], catalog: Catalog) -> Iterator[str]:
    if use.op not in listed:
        yield use.op
    for attribute, type in use.types:
        number = getattr(catalog.element_types.get(type), "number", None)
        if f"{use.op}.{attribute}" in listed and f"{use.op}.{attribute}.{number}" not in listed:
            yield f"{use.op} ({attribute}={type})"


def _unnamed(ops: Iterable[str], package: Package) -> set[str]:
    """A library that has an op has its name. A linker may store that as the end of a longer one."""
    lacking = {f"{op}\0".encode() for op in ops}
    overlap = max(map(len, lacking), default=0)
    for library in package.own:
        with open_image(library.path) as image:
            for region in image.constants():
                for _, chunk in image.chunks(region, overlap):
                    lacking = {name for name in lacking if name not in chunk}
                    if not lacking:
                        return set()
    return {name[:-1].decode() for name in lacking}
