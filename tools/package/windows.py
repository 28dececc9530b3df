"""The Windows download: an NSIS installer for one user. On Linux, the program in it is made under Wine."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from game.core.errors import BadInput
from tools import wine
from tools.package import wheel_libraries
from tools.package.freeze import freeze, frozen_folder
from tools.package.project import CONTENTS, DIST, NAME, TITLE, VERSION

INSTALLER = f"{NAME}-{VERSION}-windows-setup.exe"
UNINSTALL_KEY = rf"Software\Microsoft\Windows\CurrentVersion\Uninstall\{TITLE}"
_FREEZE_SECONDS = 1800


def _script(kilobytes: int) -> str:
    """Return the installer's script. It deletes only what it installs, and the player's folder is elsewhere."""
    return rf"""
; NSIS for Windows makes only 32-bit installers, and a Wine with no 32-bit half runs only the other kind.
!if /FileExists "${{NSISDIR}}/Stubs/lzma_solid-amd64-unicode"
    Target amd64-unicode
!else
    Unicode true
!endif
SetCompressor /SOLID lzma
SetCompressorDictSize 32
RequestExecutionLevel user
ManifestDPIAware true
Name "{TITLE}"
BrandingText "{TITLE} {VERSION}"
OutFile "{INSTALLER}"
InstallDir "$LOCALAPPDATA\Programs\{TITLE}"

VIProductVersion "{VERSION}.0"
VIAddVersionKey /LANG=0 ProductName "{TITLE}"
VIAddVersionKey /LANG=0 FileDescription "{TITLE} installer"
VIAddVersionKey /LANG=0 FileVersion "{VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright ""

!include MUI2.nsh
!define MUI_ICON icon.ico
!define MUI_UNICON icon.ico
!define MUI_FINISHPAGE_RUN "$INSTDIR\{NAME}.exe"
!define MUI_WELCOMEPAGE_TEXT "$(welcome)"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(games_stay)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SpanishInternational
!define EN ${{LANG_ENGLISH}}
!define ES ${{LANG_SPANISHINTERNATIONAL}}
LangString welcome ${{EN}} "This installs {TITLE} for you alone, and adds it to the Start menu. Saved games are kept."
LangString welcome ${{ES}} "Se instalará {TITLE} solo para ti, en el menú Inicio. Tus partidas se conservan."
LangString games_stay ${{EN}} "{TITLE} will be removed. Your saved games and settings stay on this computer."
LangString games_stay ${{ES}} "Se quitará {TITLE}. Tus partidas y tus ajustes se quedan en esta computadora."
LangString still_open ${{EN}} "{TITLE} is open. Close it, and try again."
LangString still_open ${{ES}} "{TITLE} está abierto. Ciérralo y vuelve a intentarlo."

; Windows won't delete a program that is running, so nothing else is touched until that has worked.
!macro RemoveProgram
    retry:
    Delete "$INSTDIR\{NAME}.exe"
    IfFileExists "$INSTDIR\{NAME}.exe" 0 closed
    MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(still_open)" /SD IDCANCEL IDRETRY retry
    Abort
    closed:
    RMDir /r "$INSTDIR\{CONTENTS}"
!macroend

Section
    !insertmacro RemoveProgram
    SetOutPath "$INSTDIR"
    File /r "frozen\{NAME}\*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\{TITLE}.lnk" "$INSTDIR\{NAME}.exe"
    WriteRegStr HKCU "{UNINSTALL_KEY}" DisplayName "{TITLE}"
    WriteRegStr HKCU "{UNINSTALL_KEY}" DisplayVersion "{VERSION}"
    WriteRegStr HKCU "{UNINSTALL_KEY}" DisplayIcon "$INSTDIR\{NAME}.exe"
    WriteRegStr HKCU "{UNINSTALL_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "{UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "{UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "{UNINSTALL_KEY}" EstimatedSize {kilobytes}
    WriteRegDWORD HKCU "{UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "{UNINSTALL_KEY}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro RemoveProgram
    Delete "$SMPROGRAMS\{TITLE}.lnk"
    DeleteRegKey HKCU "{UNINSTALL_KEY}"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
SectionEnd
"""


def _find_makensis() -> str:
    # NSIS's own installer doesn't put it on the path.
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    if found := shutil.which("makensis") or shutil.which("makensis", path=usual):
        return found
    raise BadInput("the Windows installer needs NSIS, and its makensis was not found")


def _freeze_under_wine(work: Path) -> None:
    with wine.windows_python() as windows:
        wheel_libraries.fetch(work, wine.PACKAGES)
        module = "tools.package.freeze"
        if status := windows.run_python("-m", module, wine.windows_path(work), seconds=_FREEZE_SECONDS):
            raise subprocess.CalledProcessError(status, module)


def build(work: Path) -> Path:
    """Write the installer, and return its path."""
    makensis = _find_makensis()
    if sys.platform == "win32":
        wheel_libraries.fetch(work)
        freeze(work)
    else:
        _freeze_under_wine(work)
    size = sum(path.stat().st_size for path in frozen_folder(work).rglob("*") if path.is_file())
    script = work / "installer.nsi"
    script.write_text(_script(size // 1024), encoding="utf-8-sig")
    subprocess.run([makensis, "-V2", script], check=True)
    return (work / INSTALLER).replace(DIST / INSTALLER)
