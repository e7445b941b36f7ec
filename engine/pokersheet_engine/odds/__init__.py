"""Odds, prices and bet sizes: the arithmetic of one decision."""
