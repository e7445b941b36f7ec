"""The extension for LibreOffice Calc: building it and installing it."""
