"""One module a workbook, each with `draw(binder)`."""
