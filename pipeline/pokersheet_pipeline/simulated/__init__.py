"""Simulated play, for the demo, the benchmarks and the tests."""
