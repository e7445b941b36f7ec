import pytest

from pokersheet_addin.excel.installation import Excel
from pokersheet_addin.excel.xlam import dll_name
from pokersheet_addin.interpreter import this_python


@pytest.fixture(scope="session")
def windows_profile():
    """Makes a stand-in for a Windows user's folders, with xlwings' DLLs in place."""

    def make(folder):
        user = folder / "Users" / "Niccolò D'Amico & Söhne"
        app_data, dlls = user / "AppData" / "Roaming", user / "Πόκερ venv"
        app_data.mkdir(parents=True)
        dlls.mkdir()
        for bits in (32, 64):
            (dlls / dll_name(bits)).touch()
        return Excel(app_data, this_python(), dlls)

    return make


@pytest.fixture(scope="session")
def xlam(windows_profile, tmp_path_factory):
    excel = windows_profile(tmp_path_factory.mktemp("xlam"))
    excel.install()
    return excel.file
