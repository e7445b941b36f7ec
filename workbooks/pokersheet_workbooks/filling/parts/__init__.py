"""The parts of an .xlsx file, read and written."""
