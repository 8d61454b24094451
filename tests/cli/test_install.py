"""The package installs whole, from a wheel and from a git URL, and runs outside the checkout."""

import json
import os
import shutil
import subprocess
import sys
import tarfile
from importlib.metadata import distributions

import pytest

from support.cases import ROOT

pytestmark = pytest.mark.slow

FOLDERS = ("api", "cli", "encodings", "envs", "formats", "game", "render", "solver", "web")
#: Where setuptools is new enough, pip need not fetch one.
HAS_SETUPTOOLS = any(int(found.version.split(".")[0]) >= 77 for found in distributions(name="setuptools"))
OFFLINE = ["--no-build-isolation"] if HAS_SETUPTOOLS else []


def run(*words, **options):
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def files_in(folder):
    paths = (path for name in FOLDERS for path in (folder / name).rglob("*"))
    kept = {path.relative_to(folder) for path in paths if path.is_file() and "__pycache__" not in path.parts}
    return kept | {path.relative_to(folder) for path in [*folder.glob("*.py"), *folder.glob("py.typed")]}


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A copy to build in, since a build leaves files behind."""
    copy = tmp_path_factory.mktemp("source") / "a-checkout"
    for path in [*files_in(ROOT), "pyproject.toml", "README.md"]:
        (copy / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / path, copy / path)
    return copy


def wheel(source, folder):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", *OFFLINE, "-w", folder, source)
    return next(folder.glob("*.whl"))


def git_url(source, _folder):
    alone = {key: value for key, value in os.environ.items() if not key.startswith("GIT_")}
    git = ("git", "-C", source, "-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    for step in (
        ["init"],
        ["add", "--", *files_in(source), "pyproject.toml", "README.md"],
        ["commit", "-m", "All"],
    ):
        run(*git, *step, env=alone)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_install(source, tmp_path, package):
    site = tmp_path / "site"
    install = ("install", "--no-deps", *OFFLINE, "--no-compile", "--target", site)
    run(sys.executable, "-m", "pip", *install, package(source, tmp_path))
    assert files_in(site / "huandoku") == files_in(source)

    # Without `site`, an editable install cannot stand in for this one. The libraries are still found.
    libraries = [path for path in sys.path if path.endswith("-packages")]
    there = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": os.pathsep.join([str(site), *libraries])}}
    python = (sys.executable, "-S")
    assert run(*python, "-c", "import huandoku; print(huandoku.__file__)", **there).startswith(str(site))
    assert "check-proof" in run(*python, "-m", "huandoku", "--help", **there)
    line = "winnable --size 4 --players 2 --engine sat --html page.html --json"
    assert json.loads(run(*python, site / "bin" / "huandoku", *line.split(), **there))["verdict"] == "yes"


def test_the_source_archive_has_all_that_the_tests_read(tmp_path):
    copy, unwanted = tmp_path / "checkout", shutil.ignore_patterns(".*", "__pycache__", "build", "*.egg-info")
    shutil.copytree(ROOT, copy, ignore=unwanted)
    folders = (*FOLDERS, "benchmarks", "docs", "examples", "tests")
    wanted = {
        path.relative_to(copy) for name in folders for path in (copy / name).rglob("*") if path.is_file()
    }
    run(sys.executable, "-c", "from setuptools import build_meta; build_meta.build_sdist('..')", cwd=copy)
    with tarfile.open(next(tmp_path.glob("*.tar.gz"))) as archive:
        packed = {name.partition("/")[2] for name in archive.getnames()}
    assert {"test", "README.md", *(path.as_posix() for path in wanted)} - packed == set()
