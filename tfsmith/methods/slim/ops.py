"""From a recipe's `ops` and `model` to the uses of ops that its library must serve."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from tfsmith.catalog import Catalog
from tfsmith.catalog.facts import SlimRelease, SlimSources, Words
from tfsmith.models import Model, Use
from tfsmith.recipe.schema import Recipe

DEFAULT_PRESET = "vision"
_CONDITION_TYPES = {"bool", "int32"}


@dataclass(frozen=True)
class Demand:
    use: Use
    otherwise: Words
    """The types for an attribute that the use does not give."""


def available(sources: SlimSources) -> set[str]:
    return {op for kernel in (sources.runtime, *sources.kernels.values()) for op in kernel.ops}


def canonical(recipe: Recipe, catalog: Catalog) -> tuple[str, ...]:
    """Known names in their proper case. Unknown ones are left for `check` to report."""
    words = recipe.ops or (() if recipe.model else (DEFAULT_PRESET,))
    if recipe.tensorflow not in catalog.slim_versions:
        return words
    known = available(catalog.slim_sources(recipe.tensorflow))
    known |= catalog.slim_release(recipe.tensorflow).presets.keys()
    by_folded = {name.casefold(): name for name in sorted(known)}
    return tuple(sorted({w if w in known else by_folded.get(w.casefold(), w) for w in words}))


def of_preset(name: str, release: SlimRelease, sources: SlimSources) -> Words:
    return release.presets[name] or tuple(sorted(available(sources)))


def demands(
    words: Iterable[str], models: Iterable[Model], release: SlimRelease, sources: SlimSources
) -> set[Demand]:
    found = {Demand(Use(op), ("float",)) for op in release.base_ops}
    for word in words:
        named = of_preset(word, release, sources) if word in release.presets else (word,)
        types = release.preset_types.get(word, release.usual_types)
        found |= {Demand(Use(op), types) for op in _with_neighbours(named, release, sources)}
    uses = (_with_defaults(use, sources) for model in models for use in model.uses)
    found |= {Demand(use, ("float",)) for use in uses}
    # Verification tries each of these on floats, if the library has it.
    found |= {Demand(Use(d.use.op), ("float",)) for d in found if d.use.op in release.verified_ops}
    return found | {implied for demand in found for implied in _implied(demand, release)}


def _with_defaults(use: Use, sources: SlimSources) -> Use:
    """A SavedModel leaves out each attribute that has its default."""
    given = dict(use.types)
    defaults = sources.default_types.get(use.op, {}).items()
    return Use(use.op, tuple(sorted((*use.types, *(d for d in defaults if d[0] not in given)))))


def _with_neighbours(named: Words, release: SlimRelease, sources: SlimSources) -> set[str]:
    """Nobody lists every op by hand, so a name brings its whole file: Relu brings Relu6 and Elu."""
    files = {file for op in (*named, *release.base_ops) for file in sources.offers.get(op, ())}
    while more := {need for file in files for need in sources.kernels[file].needs} - files:
        files |= more
    return {*named, *(op for file in files for op in sources.kernels[file].ops)}


def _implied(demand: Demand, release: SlimRelease) -> Iterator[Demand]:
    """The runtime lowers control flow to other ops, over every type that passes through."""
    passing = {type for _, type in demand.use.types} or set(demand.otherwise)
    for op in release.lowered_to.get(demand.use.op.removeprefix("Stateless"), ()):
        yield Demand(Use(op), tuple(sorted(passing | _CONDITION_TYPES)))
