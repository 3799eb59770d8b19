"""What gets installed and packaged, and that programs can be built against it."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tarfile
from importlib import metadata

import pytest
from conftest import EXAMPLE, PROGRAM, ROOT

BUILD = PROGRAM.parent
LICENCES = sorted((ROOT / "LICENSES").iterdir())
SANITIZED = "JITAI_SANITIZE:BOOL=ON" in (BUILD / "CMakeCache.txt").read_text()
C_FLAGS = ["-Wall", "-Wextra", "-Werror"] + ["-fsanitize=address,undefined"] * SANITIZED


def run(*command, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """Moved after the installation, so that no absolute path can work by accident."""
    folder = tmp_path_factory.mktemp("install")
    run("cmake", "--install", BUILD, "--prefix", folder / "first", "--strip")
    return (folder / "first").rename(folder / "moved")


@pytest.fixture(scope="module")
def library(prefix):
    return next(prefix.rglob("libjitai.so"))


def test_the_example_builds_with_pkg_config(library, tmp_path):
    environment = os.environ | {"PKG_CONFIG_PATH": str(library.parent / "pkgconfig")}
    flags = shlex.split(run("pkg-config", "--cflags", "--libs", "jitai", env=environment))
    flags += [f"-Wl,-rpath,{library.parent}", "-std=c11", "-pedantic", *C_FLAGS]
    run("cc", ROOT / "examples" / "causes.c", "-o", tmp_path / "causes", *flags)
    assert "バランスを崩す" in run(tmp_path / "causes", EXAMPLE, tmp_path / "out.db", "転落")


def test_the_example_builds_with_cmake(prefix, tmp_path):
    settings = [f"-DCMAKE_PREFIX_PATH={prefix}", f"-DCMAKE_C_FLAGS={' '.join(C_FLAGS)}"]
    run("cmake", "-S", ROOT / "examples", "-B", tmp_path, *settings)
    run("cmake", "--build", tmp_path)
    assert "バランスを崩す" in run(tmp_path / "causes", EXAMPLE, tmp_path / "out.db", "転落")


def test_the_library_exports_the_headers_functions_and_nothing_else(prefix, library):
    assert os.listdir(prefix / "include") == ["jitai.h"]
    header = re.sub(r"/\*.*?\*/", "", (prefix / "include" / "jitai.h").read_text(), flags=re.S)
    exported = run("nm", "--dynamic", "--defined-only", "--format=just-symbols", library).split()
    assert set(exported) == set(re.findall(r"\b(jitai_\w+)\(", header))


def test_the_installed_command_finds_its_library(prefix, library):
    assert str(prefix) in run("ldd", prefix / "bin" / "jitai")
    assert "雨が降る" in run(prefix / "bin" / "jitai", "analyze", input="雨が降った。")


@pytest.mark.parametrize(("folder", "heading"), [("man1", "Options:"), ("ja/man1", "オプション:")])
def test_the_man_page_covers_every_command(prefix, commands, folder, heading):
    environment = os.environ | {"MANWIDTH": "200", "LC_ALL": "C.UTF-8"}
    page = run("man", "-l", prefix / "share/man" / folder / "jitai.1", env=environment)
    assert page.count(heading) == len(commands)
    assert [name for name in commands if f"jitai {' '.join(name)} " not in page] == []


def test_the_debian_package_names_what_it_needs(tmp_path):
    run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", tmp_path)
    (package,) = tmp_path.glob("*.deb")
    depends = run("dpkg-deb", "--field", package, "Depends")
    for name in ("mecab-jumandic-utf8", "libmecab2", "libsqlite3-0", "libicu", "libarchive"):
        assert name in depends
    contents = run("dpkg-deb", "--contents", package)
    for name in ("/usr/bin/jitai", "/usr/include/jitai.h", "completions/jitai", "jitai/NOTICE"):
        assert name in contents
    assert [path for path in LICENCES if f"jitai/LICENSES/{path.name}" not in contents] == []


def test_the_wheel_holds_every_notice():
    try:
        wheel = metadata.distribution("jitai")
    except metadata.PackageNotFoundError:
        pytest.skip("the Python package is not installed")
    held = {file.name: file for file in wheel.files if "licenses" in file.parts}
    assert set(held) == {"LICENSE", "NOTICE"} | {path.name for path in LICENCES}
    assert "Yann Collet" in held["xxhash.txt"].read_text()


def test_the_sdist_holds_all_that_the_build_reads(tmp_path):
    script = "import sys, scikit_build_core.build as b; b.build_sdist(sys.argv[1])"
    run(sys.executable, "-c", script, tmp_path, cwd=ROOT)
    with tarfile.open(next(tmp_path.glob("*.tar.gz"))) as sdist:
        packed = {name.partition("/")[2] for name in sdist.getnames()}
    needed = [
        "CMakeLists.txt",
        "packages.txt",
        "cli",
        "cmake",
        "include",
        "language",
        "models",
        "po",
        "python",
        "src",
        "tools",
        "web",
    ]
    assert set(run("git", "ls-files", *needed, cwd=ROOT).split()) - packed == set()
    assert not [name for name in packed if name.startswith(("build", ".venv", "node_modules"))]


def test_cmake_names_a_missing_package(tmp_path):
    environment = os.environ | {"PKG_CONFIG_LIBDIR": str(tmp_path), "PKG_CONFIG_PATH": ""}
    command = ["cmake", "-S", ROOT, "-B", tmp_path]
    result = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert result.returncode != 0
    assert re.search(r"sudo apt-get install .*libsqlite3-dev", result.stderr)


def test_python_names_a_missing_package(tmp_path):
    """In place of the library stands one that needs another, which is gone."""
    native = shutil.copytree(ROOT / "python" / "jitai", tmp_path / "jitai") / "native"
    native.mkdir()
    shutil.copy(ROOT / "packages.txt", native)
    empty = ["cc", "-shared", "-x", "c", os.devnull, "-Wl,--no-as-needed"]
    run(*empty, "-o", tmp_path / "libgone.so")
    run(*empty, "-o", native / "libjitai.so", "-L", tmp_path, "-lgone")
    result = subprocess.run(
        [sys.executable, "-c", "import jitai"], cwd=tmp_path, env={}, capture_output=True, text=True
    )
    assert re.search(r"libgone.so.*\n  sudo apt-get install .*libmecab", result.stderr)
