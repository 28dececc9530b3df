"""Fetches the licences of the shared libraries that wheels carry inside them, which the wheels themselves leave out."""

import hashlib
import io
import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tomllib
import urllib.request
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path, PurePosixPath

from game.core.errors import BadInput
from tools.package import debian

NOTICES = Path(__file__).with_name("notices")
"""This holds the few texts that no package gives on every system. The libraries' are Debian's copyright files."""

_IN_THE_WHEELS_OWN_LICENCE = ("prism", "scipy_openblas64_", "scipy_openblas_64", "gfortran", "quadmath")
# Each of these tables gives a project, and the libraries that hold its code.
_IN_PYGAMES_SOURCE = {
    "FLAC": "flac",
    "fluidsynth": "fluidsynth",
    "freetype": "freetype sdl2_ttf",
    "jpeg": "jpeg",
    "mpg123": "mpg123",
    "ogg-vorbis": "ogg vorbis vorbisenc vorbisfile",
    "opus": "opus",
    "opusfile": "opusfile",
    "png": "png16",
    "portmidi": "portmidi",
    "sdl2": "sdl2",
    "sdl2_image": "sdl2_image",
    "sdl2_mixer": "sdl2_mixer",
    "sse2neon-h": "sdl2",  # It is compiled into pygame-ce itself.
    "tiff": "tiff",
    "webp": "webp webpdemux sharpyuv",
    "zlib": "z png16",
}
_IN_CONDA_FORGE = {
    "alsa-lib": "asound",
    "glibmm-2.68": "glibmm giomm",
    "harfbuzz": "harfbuzz sdl2_ttf",
    "libbrotlicommon": "brotlicommon brotlidec",
    "libffi": "ffi",
    "libglib": "glib gio gmodule gobject",
    "libsndfile": "sndfile",
    "sdl2_ttf": "sdl2_ttf",
    "sigcpp-3.0": "sigc",
    "vc14_runtime": "msvcp140",
}
_IN_DEBIAN = {"libmount1": "mount blkid", "libpcre2-8-0": "pcre2", "libselinux1": "selinux"}
"""Only the wheels for Linux have these, and every Debian system has them installed."""
_IN_NOTICES = {"libxmp": "xmp", "wavpack": "wavpack"}
_ONLY_FOR_WINDOWS = ("vc14_runtime",)
_WHEELS = ("pygame-ce", "prismatoid", "numpy")
_LIBRARY = re.compile(r"(?:lib)?([^-.]+).*\.(?:dll|dylib|so(?:\.\d+)*)")
_PYTHON_MODULE = re.compile(r"\.(?:cpython-|abi3\.)")


def library_name(file_name: str) -> str | None:
    """Return a shared library's name, without its version or hash. For any other file, return `None`."""
    found = _LIBRARY.fullmatch(file_name.lower())
    return found[1] if found and not _PYTHON_MODULE.search(file_name) else None


def projects_of(file_name: str) -> list[str]:
    """Return the projects whose licences a file in a wheel needs, besides the wheel's own, or raise `BadInput`."""
    name = library_name(file_name)
    if name is None or name in _IN_THE_WHEELS_OWN_LICENCE:
        return []
    tables = _IN_PYGAMES_SOURCE | _IN_CONDA_FORGE | _IN_DEBIAN | _IN_NOTICES
    if projects := [project for project, libraries in tables.items() if name in libraries.split()]:
        return projects
    raise BadInput(f"{file_name} would be in the download, and {Path(__file__).name} doesn't say where its licence is")


def texts_folder(work: Path, project: str) -> Path:
    return work / "fetched" / project


def fetch(work: Path, site_packages: Path | None = None) -> None:
    """Fetch the texts for the wheels that are installed in that folder, or else for this Python."""
    path = [str(site_packages)] if site_packages else sys.path
    wheels = {name: each for name in _WHEELS for each in metadata.distributions(name=name, path=path)}
    needed = {project for wheel in wheels.values() for file in wheel.files or () for project in projects_of(file.name)}
    _from_conda_forge(needed & _IN_CONDA_FORGE.keys(), work)
    _from_pygames_source(wheels["pygame-ce"].version, work)
    for project in _IN_DEBIAN:
        for text in debian.licence_files(project):
            _keep(work, project, text.name, text.read_bytes())
    for project in _IN_NOTICES:
        _keep(work, project, "copyright.txt", (NOTICES / f"{project}.txt").read_bytes())


def _keep(work: Path, project: str, name: str, text: bytes) -> None:
    folder = texts_folder(work, project)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(text)


def _from_conda_forge(projects: Iterable[str], work: Path) -> None:
    if not shutil.which("micromamba"):
        raise BadInput("building needs micromamba, to fetch the licences of some libraries from conda-forge")
    names = [f"conda-forge/win-64::{name}" if name in _ONLY_FOR_WINDOWS else name for name in sorted(projects)]
    root = work / "conda"
    command = ["micromamba", "create", "--quiet", "--yes", "--download-only", "--no-deps", "--override-channels"]
    command += ["--channel", "conda-forge", "--prefix", str(root / "unused"), *names]
    environment = os.environ | {"CONDA_PKGS_DIRS": str(root / "packages")}
    if subprocess.run(command, env=environment, timeout=900).returncode:
        raise BadInput("can't fetch the packages from conda-forge that hold some libraries' licences")
    for index in (root / "packages").rglob("info/index.json"):
        project = json.loads(index.read_bytes())["name"]
        for text in filter(Path.is_file, (index.parent / "licenses").rglob("*")):
            _keep(work, project, text.name, text.read_bytes())
    shutil.rmtree(root)


def _from_pygames_source(version: str, work: Path) -> None:
    # uv asks whichever package index this machine is set up to use.
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--no-deps", "--format", "pylock.toml", "-"]
    answer = subprocess.run(command, input=f"pygame-ce=={version}", stdout=subprocess.PIPE, text=True, timeout=600)
    if answer.returncode:
        raise BadInput("can't find pygame-ce's source archive, which holds its libraries' licences")
    source = tomllib.loads(answer.stdout)["packages"][0]["sdist"]
    try:
        with urllib.request.urlopen(source["url"], timeout=180) as response:
            content = response.read()
    except OSError as error:
        raise BadInput(
            f"can't fetch pygame-ce's source archive, which holds its libraries' licences: {error}"
        ) from None
    if hashlib.sha256(content).hexdigest() != source["hashes"]["sha256"]:
        raise BadInput("pygame-ce's source archive does not match its checksum")
    with tarfile.open(fileobj=io.BytesIO(content)) as archive:
        for member in archive:
            path = PurePosixPath(member.name)
            if path.parts[1:-1] == ("docs", "licenses") and (file := archive.extractfile(member)):
                project = path.stem.removeprefix("LICENSE.")
                # SDL_gfx is compiled into pygame-ce. Its notice only names the licence that SDL's file quotes.
                _keep(work, "sdl2" if project == "sdl_gfx" else project, path.name, file.read())
