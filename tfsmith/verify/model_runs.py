"""Runs a model's signature through the probe, on made-up inputs."""

import math
import random
import struct
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tfsmith.catalog.facts import ElementType
from tfsmith.models import Input, Model, Signature
from tfsmith.verify.probe import Probe, Report

_OPEN_SIZE = 1


@dataclass(frozen=True, kw_only=True)
class Trial:
    model: Model
    signature: Signature
    types: Mapping[str, ElementType]
    shapes: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    """By input, in place of the signature's own."""
    config: bytes = b""
    repeats: int = 0
    """Timed runs after the first."""

    def run(self, probe: Probe, launcher: Sequence[str], library: Path) -> Report:
        (probe.folder / "config").write_bytes(self.config)
        arguments: list[str | Path] = [library, "--config", "config", *self._loading(probe.folder)]
        for index, (name, fed) in enumerate(self.signature.inputs.items()):
            shape = self.shapes.get(name, shape_of(fed))
            kind = self.types[fed.type]
            (probe.folder / f"in{index}").write_bytes(_values(kind, math.prod(shape), index))
            sizes = "x".join(map(str, shape))
            arguments += ["--feed", fed.tensor, str(kind.number), sizes, f"in{index}"]
        for index, tensor in enumerate(self.signature.outputs):
            arguments += ["--fetch", tensor, f"out{index}"]
        return probe.run(launcher, *arguments, "--repeat", str(self.repeats))

    def results(self, probe: Probe, report: Report) -> list[Sequence[float]]:
        """Each output of the last run. One that is not made of numbers is empty."""
        codes = {kind.number: kind.code for kind in self.types.values()}
        results: list[Sequence[float]] = []
        for index, number in enumerate(report.output_types):
            content, code = (probe.folder / f"out{index}").read_bytes(), codes.get(number)
            results.append(
                [value for (value,) in struct.iter_unpack(code, content)] if code else []
            )
        return results

    def _loading(self, scratch: Path) -> list[str | Path]:
        model = self.model
        if model.tags is not None:
            return ["--saved-model", model.path, ",".join(model.tags)]
        if not model.is_text:
            return ["--graph", model.path]
        # The C API reads text only as a SavedModel.
        text = f"meta_graphs {{ graph_def {{\n{model.path.read_text('utf-8-sig')}\n}} }}\n"
        (scratch / "saved_model.pbtxt").write_text(text, "utf-8")
        return ["--saved-model", scratch, ""]


def shape_of(fed: Input) -> tuple[int, ...]:
    if fed.shape is None:
        return (_OPEN_SIZE,)
    return tuple(_OPEN_SIZE if size < 0 else size for size in fed.shape)


def _values(kind: ElementType, count: int, seed: int) -> bytes:
    """Whole numbers are 1, which serves as an index and as a size. Zeroed strings are empty."""
    if not kind.code:
        return bytes((kind.size or 0) * count)
    generator = random.Random(seed)
    values = [generator.uniform(-1, 1) if kind.code in "efd" else 1 for _ in range(count)]
    return struct.pack(f"{count}{kind.code}", *values)
