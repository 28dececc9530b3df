"""Where a built copy starts. With no Python beside it, the one program is the game, its worker and an arena's job."""

import multiprocessing
import os
import sys
import traceback

CHECK_FLAG = "--check-build"
"""The build gives this internal flag to its own result."""


def _restore_environment() -> None:
    """Keep the bundled libraries from the programs that this one starts, such as outside bots and speech servers."""
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if (original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None)) is not None:
            os.environ["LD_LIBRARY_PATH"] = original
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # A copy of this program then finds them again for itself.


def _check_build() -> None:
    """Import every module of the game, since many load only when they are needed, and try SQLite and speech."""
    import importlib
    import pkgutil
    import sqlite3

    import prism

    from game.household.ratings import LIBRARY

    names = [LIBRARY]
    for package in ("game", "scenes"):
        folders = importlib.import_module(package).__path__
        names += [module.name for module in pkgutil.walk_packages(folders, f"{package}.")]
    for name in names:
        importlib.import_module(name)
    sqlite3.connect(":memory:").close()
    speech = prism.Context()
    backends = [speech.name_of(speech.id_of(index)) for index in range(speech.backends_count)]
    print(
        f"{len(names)} modules load, with SQLite {sqlite3.sqlite_version}. Speech can use: {', '.join(backends)}",
        flush=True,
    )


def main() -> int:
    """Do what the arguments ask, and return the exit status."""
    _restore_environment()
    multiprocessing.freeze_support()
    if sys.argv[1:3] == ["-m", "game.worker"]:  # The game starts its worker as it would with Python.
        from game.worker import main as job

        del sys.argv[1:3]
    elif sys.argv[1:] == [CHECK_FLAG]:
        job = _check_build
    else:
        from scenes import cli

        return cli.main()
    try:
        job()
    except Exception:
        traceback.print_exc()  # Left uncaught on Windows, it would open a dialog and wait there.
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
