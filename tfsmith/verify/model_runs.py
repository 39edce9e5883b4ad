"""Runs a model's signature through the probe, on made-up inputs."""

import struct
from codecs import BOM_UTF8
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tfsmith.catalog.facts import ElementType
from tfsmith.models import Model, Signature
from tfsmith.verify import made_up
from tfsmith.verify.probe import Probe, Report


@dataclass(frozen=True, kw_only=True)
class Trial:
    model: Model
    signature: Signature
    types: Mapping[str, ElementType]
    shapes: Mapping[str, made_up.Shape] = field(default_factory=dict)
    """By input, in place of the signature's own."""
    config: bytes = b""
    env: Mapping[str, str] = field(default_factory=dict)
    repeats: int = 0
    """Timed runs after the first. They may take any time."""

    @property
    def fed_shapes(self) -> dict[str, made_up.Shape]:
        return next(made_up.guesses(self.signature)) | dict(self.shapes)

    def obstacle(self) -> str | None:
        """Why its inputs cannot be made, if they cannot."""
        for name, shape in self.fed_shapes.items():
            if cause := made_up.obstacle(self.signature.inputs[name], shape, self.types):
                return f"input {name}: {cause}"
        return None

    def run(self, probe: Probe, launcher: Sequence[str], library: Path) -> Report:
        (probe.folder / "config").write_bytes(self.config)
        arguments: list[str | Path] = [library, "--config", "config", *self._loading(probe.folder)]
        for index, (name, shape) in enumerate(self.fed_shapes.items()):
            fed = self.signature.inputs[name]
            kind = self.types[fed.type]
            (probe.folder / f"in{index}").write_bytes(made_up.values(kind, shape, index))
            sizes = "x".join(map(str, shape))
            arguments += ["--feed", fed.tensor, str(kind.number), sizes, f"in{index}"]
        for index, tensor in enumerate(self.signature.outputs):
            arguments += ["--fetch", tensor, f"out{index}"]
        arguments += ["--repeat", str(self.repeats)]
        return probe.run(launcher, *arguments, env=self.env, is_patient=self.repeats > 0)

    def results(self, probe: Probe, report: Report) -> list[Sequence[float]]:
        """Each output of the last run. One that is not made of plain numbers is empty."""
        codes = {kind.number: kind.code for kind in self.types.values()}
        results: list[Sequence[float]] = []
        for index, number in enumerate(report.output_types):
            content, code = (probe.folder / f"out{index}").read_bytes(), codes.get(number)
            if code == "e":  # which memoryview lacks before Python 3.12
                results.append(struct.unpack(f"{len(content) // 2}e", content))
            else:
                results.append(memoryview(content).cast(code) if code else ())  # type: ignore[call-overload]
        return results

    def _loading(self, scratch: Path) -> list[str | Path]:
        model = self.model
        if model.tags is not None:
            return ["--saved-model", model.path, ",".join(model.tags)]
        if not model.is_text:
            return ["--graph", model.path]
        # The C API reads text only as a SavedModel.
        text = model.path.read_bytes().removeprefix(BOM_UTF8)
        (scratch / "saved_model.pbtxt").write_bytes(b"meta_graphs { graph_def { %b\n} }\n" % text)
        return ["--saved-model", scratch, ""]
