"""Write docs/template-names.md from the built-in templates."""

from pathlib import Path

from pokersheet_workbooks.reports.reference import template_reference

PAGE = Path(__file__).resolve().parent.parent / "docs" / "template-names.md"
PAGE.write_text(template_reference(), encoding="utf-8", newline="\n")
