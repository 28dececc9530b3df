"""The Linux download: an archive of the program, with a desktop entry and a script that puts it in the menu."""

import platform
import shutil
import tarfile
from importlib.metadata import version
from pathlib import Path

from tools.package.freeze import freeze, frozen_folder
from tools.package.licences import fetch_pygames
from tools.package.project import DESCRIPTION, DIST, NAME, TITLE, VERSION

DESKTOP_ENTRY = f"""\
[Desktop Entry]
Type=Application
Name={TITLE}
Comment={DESCRIPTION}
Comment[es]=Spite & Malice y malilla mexicana, para la sobremesa
Categories=Game;CardGame;
Terminal=false
StartupWMClass={NAME}
Exec={NAME}
Icon={NAME}
"""

# The entry names the folder in Path and not in Exec, where most punctuation would need escaping.
ADD_TO_MENU = f"""\
#!/bin/sh
# Adds {TITLE} to the applications menu. Run it again if you move this folder.
set -eu
here=$(dirname "$(readlink -f "$0")")
menu=${{XDG_DATA_HOME:-$HOME/.local/share}}/applications
mkdir -p "$menu"
{{
    grep -v -e '^Exec=' -e '^Icon=' "$here/{NAME}.desktop"
    printf 'Path=%s\\nExec=env ./{NAME}\\nIcon=%s/{NAME}.png\\n' "$here" "$here"
}} >"$menu/{NAME}.desktop"
echo "Added $menu/{NAME}.desktop"
"""


def _without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member


def build(work: Path) -> Path:
    """Write the archive, and return its path."""
    fetch_pygames(version("pygame-ce"), work)
    freeze(work)
    folder = frozen_folder(work)
    shutil.copyfile(work / "icon.png", folder / f"{NAME}.png")
    (folder / f"{NAME}.desktop").write_text(DESKTOP_ENTRY, encoding="utf-8")
    script = folder / "add-to-menu.sh"
    script.write_text(ADD_TO_MENU, encoding="utf-8")
    script.chmod(0o755)
    draft = work / f"{NAME}-{VERSION}-linux-{platform.machine()}.tar.gz"
    with tarfile.open(draft, "w:gz", compresslevel=6) as archive:
        archive.add(folder, f"{NAME}-{VERSION}", filter=_without_owner)
    return draft.replace(DIST / draft.name)
