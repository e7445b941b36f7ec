"""Formulas: the references in them, and their cached results."""
