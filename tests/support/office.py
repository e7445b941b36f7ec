"""LibreOffice as the independent spreadsheet."""

import shutil
import subprocess
import tempfile
from pathlib import Path

_USUAL_PLACES = (
    "soffice",
    "/Applications/LibreOffice.app/Contents/MacOS/soffice",
    r"C:\Program Files\LibreOffice\program\soffice.exe",
)
SOFFICE = next(filter(None, map(shutil.which, _USUAL_PLACES)), None)

# Without this, LibreOffice trusts the cached values that are under test.
ALWAYS_RECALCULATE = """<?xml version="1.0" encoding="UTF-8"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Calc/Formula/Load">
<prop oor:name="OOXMLRecalcMode" oor:op="fuse"><value>0</value></prop></item>
</oor:items>
"""


def convert(workbooks, kind, folder, recalculate=True):
    """Open the workbooks in a private profile and save each into the folder as `kind`."""
    with tempfile.TemporaryDirectory() as profile:
        if recalculate:
            user = Path(profile, "user")
            user.mkdir()
            (user / "registrymodifications.xcu").write_text(ALWAYS_RECALCULATE, encoding="utf-8")
        options = [f"-env:UserInstallation={Path(profile).as_uri()}", "--headless", "--convert-to", kind]
        command = [SOFFICE, *options, "--outdir", str(folder), *map(str, workbooks)]
        subprocess.run(command, check=True, timeout=240, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return [Path(folder, Path(workbook).stem + "." + kind) for workbook in workbooks]
