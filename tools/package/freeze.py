"""Makes one program of the game and the Python that runs this: `python -m tools.package.freeze WORK`.

The result is `WORK/frozen/sobremesa/`, and on a Mac also `WORK/frozen/Sobremesa.app`.
"""

import io
import os
import subprocess
import sys
from importlib import metadata
from pathlib import Path
from typing import Any

from game.core.errors import BadInput
from game.core.files import ASSETS, CODE, SEEDS, SOUNDS
from game.household.ratings import LIBRARY
from tools.package import entry, licences
from tools.package.project import CONTENTS, NAME, TITLE, VERSION

ICON_SIDE = 1024

# Libraries name these as options, and the game uses none. Phones are served over plain HTTP, so OpenSSL stays out.
_UNUSED_MODULES = (
    *("PIL", "setuptools", "pkg_resources", "distutils", "packaging", "cffi", "pycparser", "pytest"),
    *("tkinter", "readline", "curses", "pydoc", "doctest", "pdb", "unittest", "xmlrpc"),
    *("ssl", "_ssl", "_hashlib", "numpy.f2py", "numpy.testing", "pygame.tests", "pygame.examples", "pygame.docs"),
    *("torch", "pandas", "matplotlib", "IPython", "rich", "yaml", "cv2", "gunicorn", "uvloop", "mypy", "tools"),
)
# Every system has these. An older copy in the download would break its graphics drivers or its speech.
_SYSTEM_LIBRARIES = ("libstdc++.", "libgcc_s.", "libz.so", "libx", "api-ms-win-", "ucrtbase.")


def frozen_folder(work: Path) -> Path:
    """Return the folder that holds the program and all that it needs."""
    return work / "frozen" / NAME


def freeze(work: Path) -> None:
    """Make the program for this system, in a process of its own."""
    subprocess.run([sys.executable, "-m", "tools.package.freeze", work], cwd=CODE, check=True)


def _write_icon(work: Path) -> Path:
    """Write the icon as a PNG file and in this system's own format, and return the latter."""
    import pygame
    from PIL import Image

    drawn = pygame.image.load_sized_svg(io.BytesIO((ASSETS / "icon.svg").read_bytes()), (ICON_SIDE, ICON_SIDE))
    picture = Image.frombytes("RGBA", drawn.size, pygame.image.tobytes(drawn, "RGBA"))
    picture.resize((256, 256)).save(work / "icon.png")
    icon = work / {"win32": "icon.ico", "darwin": "icon.icns"}.get(sys.platform, "icon.png")
    if not icon.exists():
        picture.save(icon)
    return icon


def _data(work: Path) -> list[tuple[str, str]]:
    """Return each file or folder that is not code, with the folder that it goes to."""
    from scenes.engine.text import FONT_FILES

    folders = [(str(folder), folder.name) for folder in (ASSETS, SEEDS, SOUNDS)]
    return folders + [(str(font), "/".join(font.parts[-3:-1])) for font in FONT_FILES.values()]


def _write_metadata(work: Path) -> Path:
    """Write the file from which the program reads its version, and return its path."""
    path = work / f"{NAME}-{VERSION}.dist-info" / "METADATA"
    path.parent.mkdir()
    path.write_text(f"Metadata-Version: 2.1\nName: {NAME}\nVersion: {VERSION}\n", encoding="utf-8")
    return path


def _speech_libraries() -> list[tuple[str, str]]:
    """Return prism's native files, which it finds in a way that PyInstaller can't follow."""
    import prism

    return [(str(path), "prism/_native") for path in (Path(prism.__file__).parent / "_native").iterdir()]


def _own_modules() -> list[str]:
    """Return the name of every module of the game that this system can import."""
    files = [path.relative_to(CODE) for package in ("game", "scenes") for path in (CODE / package).rglob("*.py")]
    names = {".".join(path.with_suffix("").parts).removesuffix(".__init__") for path in files}
    return sorted(names - set(_for_other_systems()))


def _modules_that_compiled_code_imports() -> list[str]:
    """Return what prism and openskill import from C, where PyInstaller can't see it."""
    # One of openskill's is named by a hash, which changes with each release.
    hashed = [path.name.partition(".")[0] for path in metadata.files("openskill") or () if "__mypyc" in path.parts[0]]
    return ["_cffi_backend", *hashed]


def _for_other_systems() -> list[str]:
    return [] if sys.platform == "win32" else ["game.bots.windows_job"]


def _version_resource() -> Any:
    """Return what Windows calls the program in its firewall's question and its Task Manager."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")), 0)
    fields = {"FileDescription": TITLE, "ProductName": TITLE, "FileVersion": VERSION, "ProductVersion": VERSION}
    table = info.StringTable("040904B0", [info.StringStruct(*field) for field in fields.items()])
    language = info.VarFileInfo([info.VarStruct("Translation", [0x409, 1200])])
    return info.VSVersionInfo(info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([table]), language])


def assemble(work: Path) -> None:
    """Find all that the game needs, and put it together. PyInstaller calls this, from the spec file."""
    from PyInstaller.building.api import COLLECT, EXE, PYZ
    from PyInstaller.building.build_main import Analysis

    found = Analysis(
        [entry.__file__],
        pathex=[str(CODE)],
        binaries=_speech_libraries(),
        datas=_data(work),
        hiddenimports=[*_own_modules(), LIBRARY, *_modules_that_compiled_code_imports()],
        excludes=[*_UNUSED_MODULES, *_for_other_systems()],
    )
    binaries = [
        (name, source, kind)
        for name, source, kind in found.binaries
        if licences.is_from_a_wheel(Path(source)) or not Path(name).name.lower().startswith(_SYSTEM_LIBRARIES)
    ]
    sources = [Path(source) for _, source, kind in (*found.pure, *binaries) if kind != "SYMLINK" and source != "-"]
    # The project's installed metadata may be of another version, and names the folder that it was installed from.
    data = [item for item in found.datas if not item[0].startswith(f"{NAME}-")]
    written = [_write_metadata(work), *licences.gather(sources, work)]
    data += [(str(path.relative_to(work)), str(path), "DATA") for path in written]
    icon = str(_write_icon(work))
    program = EXE(
        PYZ(found.pure),
        found.scripts,
        exclude_binaries=True,
        name=NAME,
        contents_directory=CONTENTS,
        console=sys.platform == "linux",
        icon=None if sys.platform == "linux" else icon,
        version=_version_resource() if sys.platform == "win32" else None,
    )
    folder = COLLECT(program, binaries, data, name=NAME)
    if sys.platform == "darwin":
        from PyInstaller.building.osx import BUNDLE

        reasons = {"NSLocalNetworkUsageDescription": "Phones on your Wi-Fi can hold a player's cards."}
        BUNDLE(folder, name=f"{TITLE}.app", icon=icon, bundle_identifier=NAME, version=VERSION, info_plist=reasons)


def _run_pyinstaller(work: Path) -> None:
    import PyInstaller.__main__

    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    spec = work / f"{NAME}.spec"
    lines = ["from pathlib import Path", "from tools.package.freeze import assemble", "assemble(Path(SPECPATH))"]
    spec.write_text("\n".join(lines), encoding="utf-8")
    folders = ["--distpath", str(frozen_folder(work).parent), "--workpath", str(work / "pyinstaller")]
    PyInstaller.__main__.run([str(spec), "--noconfirm", "--log-level", "WARN", *folders])


def _check(work: Path) -> None:
    """Have the new program load all of its modules, so that one that was left out fails the build."""
    program = frozen_folder(work) / NAME
    if sys.platform == "darwin":
        program = work / "frozen" / f"{TITLE}.app" / "Contents" / "MacOS" / NAME
    done = subprocess.run([program, entry.CHECK_FLAG], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=300)
    print(done.stdout.decode(errors="replace").strip())
    if done.returncode:
        sys.exit("tools.package: the new program can't load all that it needs")


if __name__ == "__main__":
    try:
        _run_pyinstaller(Path(sys.argv[1]))
    except BadInput as error:
        sys.exit(f"tools.package: {error}")
    _check(Path(sys.argv[1]))
