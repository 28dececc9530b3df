"""The names, version and folders that every download shares."""

import tomllib

from game.core.files import CODE

_PROJECT = tomllib.loads((CODE / "pyproject.toml").read_text(encoding="utf-8"))["project"]

TITLE = "Sobremesa"
NAME: str = _PROJECT["name"]
VERSION: str = _PROJECT["version"]
DESCRIPTION: str = _PROJECT["description"]
CONTENTS = f"{NAME}_files"
"""This folder, beside the program, holds all that it needs."""

DIST = CODE / "dist"
WORK = CODE / "build" / "package"
