"""Renders the Bazel workspace of a slim build."""

from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from tfsmith.binary import CPU_MARKER, KERNELS_MARKER
from tfsmith.catalog import Catalog
from tfsmith.catalog.facts import Component, Port, Words
from tfsmith.methods.slim.flags import compile_flags
from tfsmith.methods.slim.ops import Demand
from tfsmith.methods.slim.preamble import preamble, wanted
from tfsmith.methods.slim.selection import Selection, select
from tfsmith.plan import Library
from tfsmith.spec import Spec
from tfsmith.templating import render

_TEMPLATES = Path(__file__).with_name("templates")


@dataclass(frozen=True)
class _Group:
    """One component, as the BUILD file needs it."""

    name: str
    component: Component
    flags: list[str]
    units: dict[str, Words]
    preambles: dict[str, str]
    """By source file."""

    @property
    def own_files(self) -> dict[str, list[str]]:
        """By unit: its sources from the overlay, each with a folder of its name for its headers."""
        stems = {
            name: [file.removesuffix(".cc") for file in unit if file.startswith("slim/")]
            for name, unit in self.units.items()
        }
        return {
            name: [f"overlay/{stem}{ending}" for stem in own for ending in (".cc", "/*")]
            for name, own in stems.items()
            if own
        }

    @property
    def includes(self) -> list[tuple[str, str]]:
        return [
            (name, below) for name, _, below in (i.partition("/") for i in self.component.includes)
        ]


def render_workspace(
    spec: Spec, catalog: Catalog, library: Library, demands: set[Demand]
) -> dict[str, str]:
    version = spec.recipe.tensorflow
    target = catalog.toolchain.targets[spec.recipe.platform]
    release = catalog.slim_release(version)
    sources = catalog.slim_sources(version)
    chosen = select(demands, release, sources)
    kernels = {word for part in chosen.kernels.values() for word in wanted(part, catalog)}
    values = {
        "inputs": list(release.inputs),
        "groups": _groups(spec, catalog, chosen),
        "protos": sources.protos,
        "target_files": [target.bind(pattern, "clang") for pattern in target.files],
        "target_flags": target.clang_flags("external/tools/clang"),
        "link_flags": target.link_flags,
        "library": PurePosixPath(library.source).name,
        "soname": next(iter(library.links), None),
        "cpu_marker": CPU_MARKER + spec.cpu,
        "kernels_marker": KERNELS_MARKER + " ".join(sorted({*kernels, *sources.runtime.ops})),
    }
    overlay = catalog.slim_overlay(version, spec.recipe.system)
    files = {f"overlay/{path}": text for path, text in overlay.items()}
    for template in sorted(_TEMPLATES.iterdir()):
        name = template.name.removesuffix(".jinja").replace("dot-", ".")
        is_template = template.suffix == ".jinja"
        files[name] = render(template, **values) if is_template else template.read_text("utf-8")
    return files


def _groups(spec: Spec, catalog: Catalog, chosen: Selection) -> list[_Group]:
    """Only the kernels depend on the CPU level, so Bazel's cache shares the rest between levels."""
    release = catalog.slim_release(spec.recipe.tensorflow)
    sources = catalog.slim_sources(spec.recipe.tensorflow)
    # Compiled singly, so that the cache also shares them between op lists.
    single_files = {"kernels": list(chosen.kernels), "runtime": chosen.definitions}

    port = release.ports.get(spec.recipe.system, Port())
    levels, target = spec.processor.levels, catalog.toolchain.targets[spec.recipe.platform]
    kernel_flags = (*levels[spec.cpu].flags, *target.kernel_flags)

    preambles = {file: preamble(part, catalog) for file, part in chosen.kernels.items()}

    groups = []
    for name, surveyed in release.components.items():
        includes = port.includes.get(name, surveyed.includes)
        defines = (*surveyed.defines, *port.defines)
        component = surveyed.model_copy(update={"includes": includes, "defines": defines})
        own_flags = kernel_flags if name == "kernels" else levels["none"].flags
        flags = [*compile_flags(component, catalog.toolchain), *own_flags]
        units = [*((file,) for file in single_files.get(name, ())), *sources.units.get(name, ())]
        kept = (tuple(file for file in unit if file not in port.drop) for unit in units)
        units = [*filter(None, kept), *port.units.get(name, ())]
        named = {_unit_name(name, unit): unit for unit in units}
        groups.append(_Group(name, component, flags, named, preambles))
    return groups


def _unit_name(component: str, unit: Words) -> str:
    first = PurePosixPath(unit[0]).with_suffix("")
    return f"{component}/{first}" + (f"+{len(unit) - 1}" if len(unit) > 1 else "")
