import argparse
import shutil
import subprocess
import sys
from importlib.util import find_spec

from game.core.errors import BadInput
from tools.package import linux, macos, windows
from tools.package.project import DIST, WORK

BUILDERS = {"linux": linux.build, "windows": windows.build, "macos": macos.build}
_BUILT_ON = {
    "linux": (("linux",), "the Linux archive can be built only on Linux"),
    "windows": (("win32", "linux"), "the Windows installer can be built only on Windows, or on Linux with Wine"),
    "macos": (("darwin",), "the macOS app can be built only on a Mac"),
}


def _build(system: str) -> None:
    platforms, refusal = _BUILT_ON[system]
    if sys.platform not in platforms:
        raise BadInput(refusal)
    if not all(map(find_spec, ("PyInstaller", "PIL", "uv", "prism"))):
        raise BadInput('building needs the package extra: pip install -e ".[package]"')
    work = WORK / system
    shutil.rmtree(work, ignore_errors=True)
    work.mkdir(parents=True)
    DIST.mkdir(exist_ok=True)
    download = BUILDERS[system](work)
    print(f"{download} ({download.stat().st_size / 1e6:.1f} MB)")


def main() -> int:
    """Build one system's download, and return the exit status."""
    parser = argparse.ArgumentParser(prog="python -m tools.package", description="Write a download into dist/.")
    parser.add_argument("system", choices=BUILDERS)
    try:
        _build(parser.parse_args().system)
    except BadInput as error:
        print(f"tools.package: {error}", file=sys.stderr)
        return 2
    except subprocess.CalledProcessError as error:
        print(f"tools.package: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
