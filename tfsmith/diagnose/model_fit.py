"""Which of a model's ops a library lacks, read from its bytes."""

import mmap
from collections.abc import Iterable, Iterator
from pathlib import Path

from tfsmith.binary import KERNELS_MARKER
from tfsmith.catalog import Catalog
from tfsmith.inspection import Package
from tfsmith.models import Model, Use
from tfsmith.problems import Problem


def problems_of(model: Model, package: Package, catalog: Catalog) -> Iterator[Problem]:
    if listed := _stamped_kernels(package.library.path):
        lacking = {name for use in model.uses for name in _unlisted(use, listed, catalog)}
        hint = "add the model under 'model' in the library's recipe, and build it again"
    else:
        lacking = _unnamed(model.ops, (library.path for library in package.own))
        hint = "use the TensorFlow release that saved the model, or load the library of a custom op"
    if lacking:
        cause = f"the library lacks what {model.path.name} uses: {', '.join(sorted(lacking))}"
        yield Problem("op-missing", cause, f"{hint}. The model is not damaged")


def _stamped_kernels(library: Path) -> set[str]:
    with library.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as image:
        if (start := image.rfind(KERNELS_MARKER.encode())) < 0:
            return set()
        text = image[start + len(KERNELS_MARKER) : image.find(b"\0", start)]
    return set(text.decode("ascii", "replace").split())


def _unlisted(use: Use, listed: set[str], catalog: Catalog) -> Iterator[str]:
    if use.op not in listed:
        yield use.op
    for attribute, type in use.types:
        number = getattr(catalog.element_types.get(type), "number", None)
        if f"{use.op}.{attribute}" in listed and f"{use.op}.{attribute}.{number}" not in listed:
            yield f"{use.op} ({attribute}={type})"


def _unnamed(ops: Iterable[str], libraries: Iterable[Path]) -> set[str]:
    """A library that has an op has its name. A linker may store that as the end of a longer one."""
    lacking = set(ops)
    for path in libraries:
        with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as image:
            lacking = {op for op in lacking if image.find(f"{op}\0".encode()) < 0}
    return lacking
