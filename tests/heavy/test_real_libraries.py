"""The real TensorFlow sources, against Python TensorFlow and emulated CPUs."""

import uuid

import pytest

from tests.support import need, read_json
from tests.support.package import Package

pytestmark = pytest.mark.heavy

FOR_TENSORFLOWSHARP = ("--set", "binding=tensorflowsharp==1.15.1")


def statuses(folder):
    return {
        check["name"]: check["status"] for check in read_json(folder / "manifest.json")["checks"]
    }


def test_quickstart_runs_both_models(build_real, assert_agrees_with_python):
    assert_agrees_with_python(build_real())


@pytest.mark.parametrize(
    ("level", "model"),
    [("none", "Opteron_G2"), ("sse4.2", "Nehalem"), ("avx", "SandyBridge"), ("avx2", "Haswell")],
)
def test_each_level_runs_on_its_oldest_cpu(build_real, assert_agrees_with_python, level, model):
    need("qemu-x86_64", "cmake", "pkg-config")
    folder = build_real("--set", f"cpu={level}")
    assert set(statuses(folder).values()) == {"passed"}
    assert f"emulated {model}" in (folder / "manifest.json").read_text()
    assert_agrees_with_python(folder)
    assert_agrees_with_python(folder, ["MobileNetV2.pb"], emulated=True)


def test_avx512_builds_and_is_never_called_proven(build_real):
    folder = build_real("--set", "cpu=avx512")
    assert statuses(folder)["cpu"] == "skipped"
    assert read_json(folder / "manifest.json")["requires"]["cpu"]["evidence"] == "declared"


@pytest.mark.parametrize(
    ("stamp", "detail"), [(b"avx2", "stamped avx2"), (b"none", "illegal instruction")]
)
@pytest.mark.parametrize("recipe", ["quickstart", "slim-windows-avx2"])
def test_avx2_presented_as_none_fails_even_with_a_forged_stamp(
    build_real, tmp_path, recipe, stamp, detail
):
    need("qemu-x86_64")
    package = Package(build_real(recipe, "--set", "cpu=avx2"), tmp_path / "forged", None)
    package.edit(package.manifest["library"], b"cpu-level=avx2", b"cpu-level=" + stamp)
    package.manifest["recipe"]["cpu"] = package.manifest["requires"]["cpu"]["level"] = "none"
    [(name, said)] = package.checks("failed").items()
    assert (name, detail in said) == ("cpu", True)


@pytest.mark.parametrize("level", ["none", "avx2"])
def test_a_dll_runs_both_models_under_wine(build_real, assert_agrees_with_python, level):
    need("wine", "qemu-x86_64", "cmake", "pkg-config")
    folder = build_real(f"slim-windows-{level}", *FOR_TENSORFLOWSHARP, warns="string tensors")
    assert read_json(folder / "manifest.json")["library"] == "lib/libtensorflow.dll"
    assert set(statuses(folder).values()) == {"passed"}
    assert_agrees_with_python(folder)
    assert_agrees_with_python(
        folder, ["ResNet50.pb" if level == "none" else "MobileNetV2.pb"], emulated=True
    )


def test_arm_runs_a_model_under_qemu(build_real, assert_agrees_with_python):
    need("qemu-aarch64", "cmake", "pkg-config")
    folder = build_real("--set", "platform=linux-aarch64", "--set", "cpu=none")
    assert set(statuses(folder).values()) == {"passed"}
    assert_agrees_with_python(folder, ["MobileNetV2.pb"])


def test_docker_compiles_the_same_library(engine, build_real):
    on_host = read_json(build_real() / "manifest.json")["files"]
    unseen = f"bazel.flags=--copt=-DRUN_{uuid.uuid4().hex}"  # or the cache would answer
    folder = build_real("--runner", "docker", "--set", unseen)
    assert read_json(folder / "run.json")["actions"]["local"] > 50
    assert read_json(folder / "manifest.json")["files"] == on_host


def test_the_smallest_op_list_links(build_real):
    assert statuses(build_real("--set", "ops=Relu"))["ops"] == "passed"
