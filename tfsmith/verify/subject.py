"""The library under test, what is claimed of it, and the means to examine it."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from tfsmith import machine
from tfsmith.binary import Binary, UnreadableBinaryError
from tfsmith.binary.elf import read_elf
from tfsmith.binary.macho import read_macho
from tfsmith.binary.pe import read_pe
from tfsmith.catalog.facts import Processor, architecture_of
from tfsmith.fetch.cache import Cache
from tfsmith.package.manifest import Promises
from tfsmith.settings import Settings
from tfsmith.verify import compilers, qemu
from tfsmith.verify.loading import lacking_dlls, lacking_libraries
from tfsmith.verify.probe import Probe
from tfsmith.verify.verdict import Failed, Skipped
from tfsmith.verify.wine import Wine

_READERS = {"linux": read_elf, "windows": read_pe, "macos": read_macho}


@dataclass(frozen=True, kw_only=True)
class Subject:
    folder: Path
    library: str
    tensorflow: str
    platform: str
    cpu: str
    api: str
    processor: Processor
    promises: Promises
    recipe: Mapping[str, Any]
    """As the manifest records it."""
    scratch: Path
    settings: Settings = field(default_factory=Settings.gather)
    spare_compiler: tuple[str, ...] = ()
    models: tuple[Path, ...] = ()
    """Known only during the build."""

    @cached_property
    def binary(self) -> Binary:
        return self._read(self.folder / self.library)

    @cached_property
    def companions(self) -> list[Binary]:
        """The libraries that it needs from the package. TensorFlow's own must be there."""
        needed = (name.rpartition("/")[2] for name in self.binary.imports)
        ours = (n for n in needed if n.startswith("libtensorflow") or self._packaged(n))
        return [self._read((self.folder / self.library).parent / name) for name in ours]

    @cached_property
    def exports(self) -> frozenset[str]:
        """Its own, and those of its companions."""
        return self.binary.exports.union(*(other.exports for other in self.companions))

    @property
    def version(self) -> str:
        """What TF_Version must return."""
        return self.tensorflow + (self.promises.version_suffix or "")

    @property
    def system(self) -> str:
        return self.platform.partition("-")[0]

    @cached_property
    def compiler(self) -> tuple[str, ...]:
        return compilers.c_compiler(self.platform, self.spare_compiler, self.settings, self.scratch)

    @cached_property
    def probe(self) -> Probe:
        self.require_loadable()
        return Probe.compile(self.compiler, self.scratch, self.system)

    @property
    def oldest_cpu(self) -> str:
        """qemu's model of the oldest CPU that the library is claimed to run on."""
        if not (model := self.processor.levels[self.cpu].emulated):
            raise Skipped(f"qemu cannot emulate {self.cpu}")
        return model

    @cached_property
    def emulator(self) -> tuple[str, ...]:
        """Starts a program on that CPU."""
        if self.system == "macos":
            raise Skipped("qemu cannot run macOS programs")
        emulator = qemu.emulator(self._architecture, self.oldest_cpu)
        if self.system == "windows":
            return self._wine.under(emulator)
        return (*emulator, *self._sysroot.options(self.scratch)) if self._is_foreign else emulator

    @cached_property
    def launcher(self) -> tuple[str, ...]:
        """Starts a program on this CPU, or on an emulated one if this one will not do."""
        own = None if self._is_foreign else machine.cpu_level(self.processor)
        if own and self.processor.rank(own) >= self.processor.rank(self.cpu):
            return () if self.platform == machine.native_platform() else self._wine.launcher
        try:
            return self.emulator
        except Skipped as reason:
            lacks = f"is not {self._architecture}" if self._is_foreign else f"has no {self.cpu}"
            raise Skipped(f"this CPU {lacks}, and {reason}") from None

    def require_loadable(self) -> None:
        if self.system == "windows":
            imports = {name for file in (self.binary, *self.companions) for name in file.imports}
            lacking = lacking_dlls(name for name in imports if not self._packaged(name))
        elif self.system == "linux" and sys.platform == "linux":
            ldd = (*self.launcher, *self._sysroot.ldd) if self._is_foreign else ("ldd",)
            lacking = lacking_libraries(ldd, self.folder / self.library, self.scratch)
        elif self.platform == machine.native_platform():
            return
        else:
            lacking = [self.platform]
        if lacking:
            raise Skipped(f"needs {', '.join(lacking)}; run `tfsmith verify` where that is")

    @property
    def _architecture(self) -> str:
        return architecture_of(self.platform)

    @property
    def _is_foreign(self) -> bool:
        return self._architecture != machine.architecture()

    @cached_property
    def _sysroot(self) -> qemu.Sysroot:
        return qemu.Sysroot.of(self.compiler, self.scratch)

    @cached_property
    def _wine(self) -> Wine:
        if self._is_foreign:
            raise Skipped(f"needs an {self._architecture} machine; run `tfsmith verify` on one")
        return Wine(Cache(self.settings.cache).work("wine-prefix"))

    def _packaged(self, imported: str) -> bool:
        return ((self.folder / self.library).parent / imported).exists()

    def _read(self, file: Path) -> Binary:
        try:
            return _READERS[self.system](file)
        except (UnreadableBinaryError, OSError) as error:
            name = file.relative_to(self.folder).as_posix()
            raise Failed(f"{name}: {getattr(error, 'strerror', error)}") from error
