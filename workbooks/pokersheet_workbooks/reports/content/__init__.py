"""Assessments as the cells and tables that templates name."""
