"""Checks that every workbook we write must pass."""

import io
import math
import warnings
from datetime import datetime, timedelta
from pathlib import Path

import openpyxl
from openxml_audit import OpenXmlValidator

from support.office import convert


def opened(data, values=True):
    """The workbook in openpyxl, showing stored values or else formulas."""
    with warnings.catch_warnings(action="ignore"):  # about the extensions that openpyxl would not save
        return openpyxl.load_workbook(io.BytesIO(data), data_only=values)


def audit_findings(path):
    """What openxml-audit holds against a file, one line each."""
    errors = OpenXmlValidator().validate(Path(path)).errors
    return [f"{error.part_uri} {error.path}: {error.description}" for error in errors]


def assert_audit_clean(path):
    findings = audit_findings(path)
    assert not findings, "\n".join(findings[:20])


def cached_values(path):
    """Every stored value as {(sheet, address): value}, as someone without a spreadsheet would read it."""
    book = opened(Path(path).read_bytes())
    return {
        (sheet.title, cell.coordinate): cell.value
        for sheet in book.worksheets
        for row in sheet.iter_rows()
        for cell in row
        if cell.value not in (None, "")
    }


def _agree(ours, theirs, tolerance):
    if isinstance(ours, datetime) and isinstance(theirs, datetime):
        return abs(ours - theirs) < timedelta(seconds=1)
    if isinstance(ours, int | float) and isinstance(theirs, int | float):
        return math.isclose(ours, theirs, rel_tol=tolerance, abs_tol=1e-12)
    return ours == theirs


def differences(ours, theirs, tolerance=1e-8):
    """Where two results of `cached_values` disagree."""
    return [
        f"{sheet}!{cell}: stored {ours.get((sheet, cell))!r}, recalculated {theirs.get((sheet, cell))!r}"
        for sheet, cell in sorted(ours.keys() | theirs.keys())
        if not _agree(ours.get((sheet, cell)), theirs.get((sheet, cell)), tolerance)
    ]


def assert_cached_equal_recalculated(paths, folder, tolerance=1e-8):
    """One LibreOffice launch for all the files, whose names must differ. `folder` takes its copies."""
    for path, recalculated in zip(paths, convert(paths, "xlsx", folder), strict=True):
        wrong = differences(cached_values(path), cached_values(recalculated), tolerance)
        assert not wrong, f"{Path(path).name}:\n" + "\n".join(wrong[:20])
