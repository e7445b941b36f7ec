"""Generates and installs each spreadsheet's add-in from the registry. Internal."""
