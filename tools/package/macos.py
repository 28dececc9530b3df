"""The macOS download: an app, and a zip file of it to hand on."""

import platform
import shutil
import subprocess
from pathlib import Path

from tools.package import wheel_libraries
from tools.package.freeze import freeze, frozen_folder
from tools.package.project import DIST, NAME, TITLE, VERSION


def build(work: Path) -> Path:
    """Write the app and its zip file, and return the path of the latter."""
    wheel_libraries.fetch(work)
    freeze(work)
    app = DIST / f"{TITLE}.app"
    shutil.rmtree(app, ignore_errors=True)
    frozen_folder(work).with_name(app.name).rename(app)
    archive = DIST / f"{NAME}-{VERSION}-macos-{platform.machine()}.zip"
    # Python's zipfile would lose the app's symbolic links.
    subprocess.run(["ditto", "-c", "-k", "--keepParent", app, archive], check=True)
    return archive
