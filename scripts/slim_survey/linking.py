"""Works out which kernel files link, and what each one brings with it."""

import re
from collections import defaultdict
from difflib import get_close_matches

from tfsmith.catalog.facts import Kernel, Words

from .compiler import Findings
from .registrations import merged

# Any other undefined symbol belongs to libc or libstdc++.
_OURS = re.compile(r"tensorflow|3tsl|4absl|6google|3re2|5nsync|5Eigen|^(cdft|rdft)$")


def link(
    shared: Findings, kernels: dict[str, Findings], definitions: dict[str, Findings], types: Words
) -> tuple[Kernel, dict[str, Kernel]]:
    """What the shared code needs, and every file that an op leads to."""
    linker = _Linker(shared, kernels, definitions)
    while linker.drop_broken_files():
        pass
    runtime = linker.describe("runtime", shared, types)
    described = {
        file: linker.describe(file, found, types) for file, found in linker.kernels.items()
    }
    needed = {need for kernel in (runtime, *described.values()) for need in kernel.needs}
    return runtime, {file: k for file, k in sorted(described.items()) if k.ops or file in needed}


class _Linker:
    def __init__(
        self, shared: Findings, kernels: dict[str, Findings], definitions: dict[str, Findings]
    ) -> None:
        self.kernels = dict(kernels)
        self._shared = set(shared.defined)
        self._definitions = definitions
        self._defined_in = {op: file for file, f in definitions.items() for op in f.defined_ops}
        self._providers: dict[str, list[str]] = {}

    def drop_broken_files(self) -> bool:
        self._providers = defaultdict(list)
        for file, findings in self.kernels.items():
            for symbol in findings.defined:
                self._providers[symbol].append(file)
        broken = {file: why for file, found in self.kernels.items() if (why := self._fault(found))}
        for file, why in broken.items():
            print(f"left out {file}: {why}")
            del self.kernels[file]
        return bool(broken)

    def describe(self, file: str, findings: Findings, types: Words) -> Kernel:
        def nearest_provider(symbol: str) -> str:
            return get_close_matches(file, self._providers[symbol], n=1, cutoff=0)[0]

        symbols = self._needed(findings) & self._providers.keys()
        return Kernel(
            ops=merged(findings.kernels, types),
            needs=tuple(sorted(set(map(nearest_provider, symbols)) - {file})),
            definitions=tuple(sorted(self._definition_files(findings))),
        )

    def _fault(self, findings: Findings) -> str | None:
        if findings.errors:
            return findings.errors.partition("error: ")[2].partition("\n")[0]
        lacking = sorted(filter(_OURS.search, self._needed(findings) - self._providers.keys()))
        return f"nothing defines {lacking[0]}" if lacking else None

    def _definition_files(self, findings: Findings) -> set[str]:
        return {self._defined_in[op] for op in findings.registered if op in self._defined_in}

    def _needed(self, findings: Findings) -> set[str]:
        """Shape functions need symbols too, and come in with the kernel."""
        shape_needs = (self._definitions[file].needed for file in self._definition_files(findings))
        return set(findings.needed).union(*shape_needs) - self._shared
