"""Rates measured from results, and how sure they are."""
