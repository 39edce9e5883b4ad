"""Which kernel files serve a set of demands, and what of each file is compiled."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from tfsmith.catalog.facts import Constraints, SlimRelease, SlimSources
from tfsmith.methods.slim.ops import Demand

_INDEX_TYPES = {"int32", "int64"}
_HELPER_TYPES = ("float", "int32")
"""Some kernels call a helper for one of these, whatever their own type."""


@dataclass
class Part:
    """What is compiled of one file."""

    ops: dict[str, dict[str, set[str]]] = field(default_factory=dict)
    """For each op, the types of each attribute that its kernels constrain."""
    types: set[str] = field(default_factory=set)
    """Those that the file's own type lists keep."""


@dataclass(frozen=True)
class Selection:
    kernels: dict[str, Part]
    definitions: list[str]


def select(demands: Iterable[Demand], release: SlimRelease, sources: SlimSources) -> Selection:
    parts: dict[str, Part] = defaultdict(Part)
    for demand in demands:
        for file, chosen in _serving(demand, sources):
            part = parts[file]
            constraints = part.ops.setdefault(demand.use.op, {})
            for attribute, types in chosen.items():
                constraints.setdefault(attribute, set()).update(types)
            # A kernel with no constraint picks its type as it runs.
            given = {type for _, type in demand.use.types} & set(release.types)
            part.types |= given.union(*chosen.values()) or set(demand.otherwise)

    pending = [(need, set[str]()) for need in sources.runtime.needs]
    pending += [
        (need, p.types) for file, p in parts.items() for need in sources.kernels[file].needs
    ]
    while pending:
        file, types = pending.pop()
        if not (wider := {*types, *_HELPER_TYPES}) <= parts[file].types:
            parts[file].types |= wider
            pending += [(need, parts[file].types) for need in sources.kernels[file].needs]

    kernels = (sources.runtime, *(sources.kernels[f] for f, part in parts.items() if part.ops))
    definitions = {file for kernel in kernels for file in kernel.definitions}
    return Selection(dict(sorted(parts.items())), sorted(definitions))


def is_served(demand: Demand, sources: SlimSources) -> bool:
    return demand.use.op in sources.runtime.ops or any(_serving(demand, sources))


def _serving(demand: Demand, sources: SlimSources) -> Iterator[tuple[str, dict[str, set[str]]]]:
    offers = sources.offers.get(demand.use.op, {})
    matches = {file: _match(demand, offered) for file, offered in offers.items()}
    serving = {file: chosen for file, chosen in matches.items() if all(chosen.values())}
    if not serving and not demand.use.types:
        # An op that is asked for by name, and takes none of the usual types, gets all its own.
        serving = {
            file: {k: set(v) for k, v in offered.items()} for file, offered in offers.items()
        }
    yield from serving.items()


def _match(demand: Demand, offered: Constraints) -> dict[str, set[str]]:
    given: Mapping[str, str] = dict(demand.use.types)

    def wanted(attribute: str) -> set[str]:
        if attribute in given:
            return {given[attribute]}
        is_index = set(offered[attribute]) <= _INDEX_TYPES
        return _INDEX_TYPES if is_index else set(demand.otherwise)

    return {attribute: wanted(attribute) & set(types) for attribute, types in offered.items()}
