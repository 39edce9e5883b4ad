"""Asks clang what a set of sources defines, needs and registers."""

import hashlib
import json
import re
import subprocess
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from tfsmith.catalog.facts import Component

from . import registrations

# Inline functions are emitted by whoever uses them, so they provide nothing to other files.
_LOCAL = r"(?!.*?\b(?:linkonce_odr|linkonce|internal|private|available_externally) )"
_DEFINED = re.compile(
    rf'^(?:define {_LOCAL}[^@]*@"?([\w.$]+)|@"?([\w.$]+)"? = (?!extern){_LOCAL})', re.MULTILINE
)
_NEEDED = re.compile(r'^(?:declare [^@]*@"?([\w.$]+)|@"?([\w.$]+)"? = external )', re.MULTILINE)
_DEFINITION = re.compile(r'OpDefBuilderWrapper\(\s*"(\w+)"\s*\)')


@dataclass
class Findings:
    errors: str = ""
    defined: list[str] = field(default_factory=list)
    needed: list[str] = field(default_factory=list)
    defined_ops: list[str] = field(default_factory=list)
    registered: list[str] = field(default_factory=list)
    kernels: list[registrations.Registration] = field(default_factory=list)


class Compiler:
    """Compiles one component's sources to LLVM IR, and remembers the findings in `scratch`."""

    def __init__(
        self,
        argv: list[str],
        component: Component,
        scratch: Path,
        spellings: dict[str, str],
        overlay_digest: str,
    ) -> None:
        self._overlay_digest = overlay_digest
        self._spellings = spellings
        self._argv = [*argv, "-O0"]
        self._entry = component.unity_entry
        self._scratch = scratch
        self.lines_per_source = component.unity_entry.count("\n")
        self._prelude: list[str] = []
        if component.prelude:
            header = scratch / f"{Path(component.prelude).stem}.pch"
            precompile = ["-xc++-header", "-fpch-instantiate-templates", "-", "-o", str(header)]
            source = f'#include "{component.prelude}"\n'
            subprocess.run([*self._argv, *precompile], input=source, text=True, check=True)
            self._prelude = ["-include-pch", str(header)]

    def read(self, sources: list[str]) -> Findings:
        """Only what preprocessing shows, which is every kernel of every type."""
        return self._remembered(self._read, self._unit(sources))

    def examine(self, sources: list[str], preamble: str = "") -> Findings:
        compiled = self._remembered(self._compile, preamble + self._unit(sources))
        if compiled.errors:
            return compiled
        return replace(self.read(sources), defined=compiled.defined, needed=compiled.needed)

    def _unit(self, sources: list[str]) -> str:
        return "".join(self._entry.format(source=s, index=i) for i, s in enumerate(sources))

    def _remembered(self, find: Callable[[str], Findings], text: str) -> Findings:
        """The overlay is edited between surveys, to mend our own files and those that failed."""
        lasting, for_now = (
            self._saved(find.__name__, self._argv, text, *more)
            for more in ([], [self._overlay_digest])
        )
        for saved in (lasting, for_now):
            if saved.exists():
                return Findings(**json.loads(saved.read_text()))
        findings = find(text)
        saved = for_now if findings.errors or '"slim/' in text else lasting
        saved.write_text(json.dumps(asdict(findings)))
        return findings

    def _saved(self, *key: object) -> Path:
        return self._scratch / f"{hashlib.sha256(json.dumps(key).encode()).hexdigest()}.json"

    def _read(self, text: str) -> Findings:
        preprocessed = self._run(["-E", "-P"], text).stdout
        return Findings(
            defined_ops=sorted(set(_DEFINITION.findall(preprocessed))),
            registered=registrations.registered_ops(preprocessed),
            kernels=list(registrations.for_cpu(preprocessed, self._spellings)),
        )

    def _compile(self, text: str) -> Findings:
        compiled = self._run([*self._prelude, "-S", "-emit-llvm", "-ferror-limit=0"], text)
        if compiled.returncode:
            return Findings(errors=compiled.stderr)
        return Findings(
            defined=sorted({"".join(match) for match in _DEFINED.findall(compiled.stdout)}),
            needed=sorted({"".join(match) for match in _NEEDED.findall(compiled.stdout)}),
        )

    def _run(self, flags: list[str], text: str) -> subprocess.CompletedProcess[str]:
        argv = [*self._argv, *flags, "-", "-o", "-"]
        return subprocess.run(argv, input=text, capture_output=True, text=True, check=False)
