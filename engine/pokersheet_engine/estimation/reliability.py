"""The least play from which each 95% interval holds the true rate at least 93% of the time.

Measured by benchmarks/coverage.py. Below these counts a report says "not enough play to say".
"""

RELIABLE_HANDS = 1000
RELIABLE_SESSIONS = 10
RELIABLE_TOURNAMENTS = 50
