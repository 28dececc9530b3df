"""The Linux download: an archive of the program, with a desktop entry and a script that puts it in the menu."""

import platform
import re
import shutil
import tarfile
from pathlib import Path

from tools.package import wheel_libraries
from tools.package.freeze import freeze, frozen_folder
from tools.package.project import CONTENTS, DESCRIPTION, DIST, NAME, TITLE, VERSION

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

READ_ME = f"""\
{TITLE} {VERSION}

Open {NAME} to play. add-to-menu.sh puts it in the applications menu.
It needs glibc {{glibc}} or later, which `ldd --version` shows. On an older system, install the game with pip instead.
The licences of everything that it holds are in {CONTENTS}/licences.

Abre {NAME} para jugar. add-to-menu.sh lo pone en el menú de aplicaciones.
Necesita glibc {{glibc}} o posterior; `ldd --version` muestra la tuya. En un sistema más viejo, instálalo con pip.
Las licencias de todo lo que contiene están en {CONTENTS}/licences.
"""
_GLIBC_VERSION = rb"\0GLIBC_2\.(\d+)"


def _without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member


def oldest_glibc(folder: Path) -> str:
    """Return the oldest C library on which the program runs. Only Orca needs prismatoid, so its files don't count."""
    files = (path for path in folder.rglob("*") if ".so" in path.suffixes or path.name == NAME)
    needed = (path for path in files if path.is_file() and not path.is_symlink())
    own = (path for path in needed if not any(part.startswith("prism") for part in path.relative_to(folder).parts))
    return f"2.{max(int(minor) for path in own for minor in re.findall(_GLIBC_VERSION, path.read_bytes()))}"


def build(work: Path) -> Path:
    """Write the archive, and return its path."""
    wheel_libraries.fetch(work)
    freeze(work)
    folder = frozen_folder(work)
    shutil.copyfile(work / "icon.png", folder / f"{NAME}.png")
    (folder / f"{NAME}.desktop").write_text(DESKTOP_ENTRY, encoding="utf-8")
    script = folder / "add-to-menu.sh"
    script.write_text(ADD_TO_MENU, encoding="utf-8")
    script.chmod(0o755)
    glibc = oldest_glibc(folder)
    (folder / "README.txt").write_text(READ_ME.format(glibc=glibc), encoding="utf-8")
    print(f"It needs glibc {glibc} or later.")
    draft = work / f"{NAME}-{VERSION}-linux-{platform.machine()}.tar.gz"
    with tarfile.open(draft, "w:gz", compresslevel=6) as archive:
        archive.add(folder, f"{NAME}-{VERSION}", filter=_without_owner)
    return draft.replace(DIST / draft.name)
