"""Finds licences among the packages that are installed on Debian and its kin."""

import re
import shutil
import subprocess
from pathlib import Path

_COMMON_LICENCE = re.compile(r"/usr/share/common-licenses/[\w.+-]*\w")


def package_of(library: Path) -> str | None:
    if not shutil.which("dpkg-query"):
        return None
    # Debian may have recorded it under /lib, where it is now found under /usr/lib.
    pattern = "*" + library.as_posix().removeprefix("/usr")
    found = subprocess.run(["dpkg-query", "--search", pattern], capture_output=True, text=True)
    return found.stdout.partition(":")[0] or None


def licence_files(package: str) -> list[Path]:
    """Return a package's copyright file, and the common licences that it names in place of quoting them."""
    notice = Path("/usr/share/doc", package, "copyright")
    if not notice.is_file():
        return []
    named = set(_COMMON_LICENCE.findall(notice.read_text(encoding="utf-8", errors="replace")))
    return [notice, *filter(Path.is_file, map(Path, sorted(named)))]
