"""The built-in templates, as code."""
