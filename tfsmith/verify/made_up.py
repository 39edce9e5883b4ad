"""Inputs for a model of which only the types and shapes are known."""

import math
import random
import struct
from collections.abc import Iterator, Mapping

from tfsmith.catalog.facts import ElementType
from tfsmith.models import Input, Signature

Shape = tuple[int, ...]

_MOST_BYTES = 1 << 30
_MOST_DIMENSIONS = 16
"""As in probe.c."""
_PERIOD = 65521
"""Values repeat after this many. It is a prime, so that no two rows are alike."""
_GUESSES: tuple[tuple[int, Shape], ...] = ((32, (1,)), (224, (1, 224, 224, 3)), (1, ()))
"""A size for each open one, and a shape for an input whose rank is open."""


def guesses(signature: Signature) -> Iterator[dict[str, Shape]]:
    """Shapes for all inputs, the likeliest first. An open first size is a batch of one."""
    seen = []
    for size, any_rank in _GUESSES:
        shapes = {
            name: any_rank if fed.shape is None else _filled(fed.shape, size)
            for name, fed in signature.inputs.items()
        }
        if shapes not in seen:
            seen.append(shapes)
            yield shapes


def obstacle(fed: Input, shape: Shape, types: Mapping[str, ElementType]) -> str | None:
    """Why no such input can be made, if none can."""
    if not (fed.type in types and (width := _width(types[fed.type]))):
        return f"no value of type {fed.type} can be made up"
    if len(shape) > _MOST_DIMENSIONS:
        return f"it has over {_MOST_DIMENSIONS} dimensions"
    if width * math.prod(shape) > _MOST_BYTES:
        return f"{spelt(shape)} is over the limit of {_MOST_BYTES >> 30} GiB for an input"
    return None


def values(kind: ElementType, shape: Shape, seed: int) -> bytes:
    """Whole numbers are 1, which serves as an index and as a size. Zeroed strings are empty."""
    count = math.prod(shape)
    if not kind.code:
        return bytes(_width(kind) * count)
    generator, length = random.Random(seed), min(count, _PERIOD)
    numbers = [generator.uniform(-1, 1) if kind.code in "efd" else 1 for _ in range(length)]
    period = struct.pack(f"{length}{kind.code}", *numbers)
    return (period * (count // _PERIOD + 1))[: _width(kind) * count]


def spelt(shape: Shape) -> str:
    return "x".join("N" if size < 0 else str(size) for size in shape) or "scalar"


def _filled(shape: Shape, size: int) -> Shape:
    return tuple(given if given >= 0 else size if place else 1 for place, given in enumerate(shape))


def _width(kind: ElementType) -> int:
    return struct.calcsize(kind.code) if kind.code else kind.size or 0
