"""What a library is, read from its bytes without running it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

C_API_PREFIXES = ("TF_", "TFE_")
CPU_MARKER = "tfsmith-cpu-level="
"""Precedes the level in the `.tfsmith` section of a slim library."""
KERNELS_MARKER = "tfsmith-kernels="
"""Precedes the words that selected its kernels, in that section too."""

PYTHON_DLL = re.compile(r"(?:lib)?python[23][\d.]*t?(?:_d)?\.dll", re.IGNORECASE)
PYTHON_PREFIXES = ("Py", "_Py")


class UnreadableBinaryError(Exception):
    pass


@dataclass(frozen=True, kw_only=True)
class Binary:
    platform: str
    soname: str | None
    exports: frozenset[str]
    imports: tuple[str, ...]
    """The libraries without which it does not load."""
    glibc: str | None
    cpu: str | None
    """The level that the library says it was compiled for."""
    python_symbols: frozenset[str] = frozenset()
    """What it takes from the Python interpreter."""
    glibcxx: str | None = None
    search_paths: tuple[str, ...] = ()
    """RUNPATH, or else RPATH, in order and with `$ORIGIN` or `@loader_path` as written."""
    has_runpath: bool = False
    """RUNPATH yields to LD_LIBRARY_PATH and serves one file. RPATH wins, and is inherited."""
    minimum_os: str | None = None
    """The oldest macOS that loads it."""
    delay_imports: tuple[str, ...] = ()
    """DLLs that Windows loads only when one of their functions is first called."""

    @property
    def needs_python(self) -> bool:
        if self.platform.startswith("windows-"):
            return any(PYTHON_DLL.fullmatch(name) for name in self.imports)
        return bool(self.python_symbols)


def version_key(version: str) -> tuple[int, ...]:
    return tuple(int(part) for part in version.split("."))


def newest(versions: Iterable[str | None]) -> str | None:
    return max(filter(None, versions), key=version_key, default=None)
