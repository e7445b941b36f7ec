"""Poker results and mathematics."""
