"""Counting each result once, however many files tell of it."""
