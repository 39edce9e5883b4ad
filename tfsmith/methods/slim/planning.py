"""The inputs, tools and steps of a slim build."""

from collections.abc import Iterator
from pathlib import PurePosixPath

from tfsmith import machine
from tfsmith.catalog import Catalog
from tfsmith.catalog.facts import Target
from tfsmith.machine import GIB
from tfsmith.methods.slim.demand import demands_of
from tfsmith.methods.slim.workspace import render_workspace
from tfsmith.methods.source import tensorflow_input
from tfsmith.package import names
from tfsmith.package.manifest import Promises
from tfsmith.plan import COMPILE, MACHINE_RC, Image, Library, Needs, Plan, Step
from tfsmith.spec import Spec

_BASE_IMAGE = "debian:bookworm"
_CLANG = "${TOOLS}/clang"
_DLL = "tensorflow.dll"
_SYSTEM_PATH = "/usr/bin:/bin"


def make_plan(spec: Spec, catalog: Catalog, *, provisional: bool) -> Plan:
    version, platform = spec.recipe.tensorflow, spec.recipe.platform
    release = catalog.slim_release(version)
    toolchain = catalog.toolchain
    target = toolchain.targets[platform]
    library = _library(spec)
    demands = demands_of(spec, catalog)
    licenses = {name: f"{name}/{i.license}" for name, i in release.inputs.items() if i.license}
    notices = {name: f"${{SRC}}/{path}" for name, path in (licenses | release.notices).items()}
    notices |= {"GCC runtime": "${WORK}/RUNTIME_NOTICE"}
    notices |= {name: f"${{WORK}}/{name}.license" for name in target.licensed_headers}
    license_file = notices.pop("tensorflow")
    # Whatever the target, the steps run on Linux: this machine's own, or else a container's.
    builder = f"linux-{machine.architecture()}"
    return Plan(
        id=spec.id,
        tensorflow=version,
        bazel_version=toolchain.bazel_version,
        provisional=provisional,
        inputs=release.inputs
        | {"tensorflow": tensorflow_input(spec, release.inputs["tensorflow"])},
        tools=toolchain.packages(platform),
        conda_subdir=(catalog.processor(builder) or spec.processor).conda_subdir,
        needs=Needs(
            platform=builder,
            runner="host" if machine.native_platform() == builder else "docker",
            disk=GIB,
            memory_per_job=3 * GIB // 2,
        ),
        image=Image(template="slim.Dockerfile.jinja", base=spec.recipe.image or _BASE_IMAGE),
        files=render_workspace(spec, catalog, library, demands)
        | {"RUNTIME_NOTICE": f"{target.runtime_notice}\n", MACHINE_RC: ""},
        steps=(_compile_step(spec), *_collecting_steps(library, target)),
        libraries=(library,),
        header_roots=("${SRC}/tensorflow",),
        headers=release.headers,
        license=license_file,
        notices=notices,
        promises=Promises(
            only_c_api=True,
            silent=True,
            glibc=target.glibc,
            libraries=target.system_libraries,
            ops=tuple(sorted({demand.use.op for demand in demands})),
        ),
        c_compiler=target.c_compiler(_CLANG),
    )


def _library(spec: Spec) -> Library:
    if spec.recipe.system == "windows":
        return Library(f"${{WORK}}/{_DLL}", spec.recipe.rename or _DLL)
    version = spec.recipe.tensorflow
    file = names.library_file(version)
    return Library(f"${{WORK}}/{file}", file, (names.soname(version), names.LINKER_NAME))


def _collecting_steps(library: Library, target: Target) -> Iterator[Step]:
    env = {"PATH": _SYSTEM_PATH}
    # Bazel's links to its outputs lead nowhere outside a container.
    file = PurePosixPath(library.source).name
    yield Step("collect", ("cp", "-f", f"bazel-bin/{file}", file), env)
    for name, header in target.licensed_headers.items():
        opening_comments = f"/^#/q;w {name}.license"
        argv = ("sed", "-n", opening_comments, target.bind(header, _CLANG))
        yield Step(f"copy the licence of {name}", argv, env)


def _compile_step(spec: Spec) -> Step:
    argv = (
        # conda-forge's `bazel` is a shell wrapper that splits arguments and drops signals.
        "${TOOLS}/bazel/bin/bazel-real",
        "--batch",
        "--nosystem_rc",
        "--nohome_rc",
        f"--bazelrc=${{WORK}}/{MACHINE_RC}",
        "--output_user_root=${CACHE}/bazel",
        "--output_base=${WORK}/output",
        "build",
        "--jobs=${JOBS}",
        "--local_cpu_resources=${JOBS}",
        "--disk_cache=${CACHE}/actions",
        *spec.recipe.bazel.flags,
        "//:library",
    )
    env = {
        "HOME": "${WORK}",
        "JAVA_HOME": "${TOOLS}/bazel/lib/jvm",
        "LD_LIBRARY_PATH": "${TOOLS}/bazel/lib",
        "PATH": _SYSTEM_PATH,
        "USER": "tfsmith",
    }
    return Step(COMPILE, argv, env)
