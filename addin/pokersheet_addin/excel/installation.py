"""Installing the .xlam for one user, in the folder that Excel opens and trusts at every start."""

import contextlib
import os
import sys
from dataclasses import dataclass
from pathlib import Path

from pokersheet_addin.errors import AddinError
from pokersheet_addin.excel.settings import Settings, read_settings
from pokersheet_addin.excel.xlam import (
    REPAIR_XLWINGS,
    SERVER_MODULE,
    build_xlam,
    installed_dll_folder,
    settings_for,
)
from pokersheet_addin.interpreter import REINSTALL, Finding, check_interpreter, this_python

_USE_LITE = "`pokersheet addin build --host lite -o main.py` writes the functions for xlwings Lite."


@dataclass(frozen=True)
class Excel:
    app_data: Path
    python: Path
    dll_folder: Path

    name = "Excel"

    @classmethod
    def find(cls) -> "Excel":
        if sys.platform != "win32" or "APPDATA" not in os.environ:
            raise AddinError(f"The Excel add-in needs Windows. For Excel on a Mac or the web, {_USE_LITE}")
        return cls(Path(os.environ["APPDATA"]), this_python(), installed_dll_folder())

    @property
    def file(self) -> Path:
        return self.app_data / "Microsoft" / "Excel" / "XLSTART" / "pokersheet.xlam"

    def install(self) -> str:
        if "windowsapps" in (part.casefold() for part in Path(sys.base_prefix).parts):
            raise AddinError(
                "This Python is from the Microsoft Store, which hides the files it writes from Excel. "
                "Install Python from python.org, and pokersheet in that."
            )
        before = self._installed()
        missing = sum(not folder.exists() for folder in self.file.parents)
        settings = settings_for(self.python, self.dll_folder, int(before.folders_made) if before else missing)
        if (dlls := _check_dlls(settings)).repair:
            raise AddinError(f"{dlls.found}. {dlls.repair}")
        content = build_xlam(settings)
        draft = self.file.with_suffix(".tmp")
        try:
            self.file.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(content)
            draft.replace(self.file)
        except OSError as error:
            with contextlib.suppress(OSError):
                draft.unlink()
            raise self._locked(error) from None
        return f"Installed as {self.file}. Restart Excel and press Self-check on the pokersheet tab."

    def uninstall(self) -> str:
        settings = self._installed()
        if not settings:
            return "It was not installed."
        try:
            self.file.unlink()
        except OSError as error:
            raise self._locked(error) from None
        # A folder that has gained other files since stays.
        with contextlib.suppress(OSError):
            for folder in self.file.parents[: int(settings.folders_made)]:
                folder.rmdir()
        return f"Removed {self.file}."

    def is_installed(self) -> bool:
        return self.file.exists()

    def examine(self) -> list[Finding]:
        settings = self._installed()
        if not settings:
            return [Finding("Location", f"there is no {self.file}", "Run `pokersheet addin install`.")]
        return [
            Finding("Location", str(self.file)),
            _check_versions(settings, settings_for(self.python, self.dll_folder)),
            check_interpreter(Path(settings.interpreter), SERVER_MODULE),
            _check_dlls(settings),
        ]

    def _installed(self) -> Settings | None:
        if not self.is_installed():
            return None
        try:
            settings = read_settings(self.file.read_bytes())
        except OSError as error:
            raise self._locked(error) from None
        if not settings:
            raise AddinError(
                f"{self.file} is damaged, or is not the file that pokersheet wrote, so it was left alone. "
                "Move it elsewhere, then run `pokersheet addin install`."
            )
        return settings

    def _locked(self, error: OSError) -> AddinError:
        return AddinError(f"Cannot use {self.file}: {error.strerror}. Close Excel and try again.")


def _check_versions(installed: Settings, current: Settings) -> Finding:
    if installed.versions != current.versions:
        return Finding(
            "Version", f"built for {installed.versions}, but you have {current.versions}", REINSTALL
        )
    if installed.fingerprint != current.fingerprint:
        return Finding("Version", "its functions are not those of this pokersheet", REINSTALL)
    if installed.interpreter != current.interpreter:
        return Finding("Version", f"it uses another Python than this one, {current.interpreter}", REINSTALL)
    return Finding("Version", installed.versions)


def _check_dlls(settings: Settings) -> Finding:
    """Both are wanted: which one loads depends on whether Excel, not Python, is 32- or 64-bit."""
    for dll in (settings.dll32, settings.dll64):
        if not Path(dll).is_file():
            return Finding("DLL", f"{dll} is missing", f"Antivirus may have removed it. {REPAIR_XLWINGS}")
    return Finding("DLL", settings.dll64)
