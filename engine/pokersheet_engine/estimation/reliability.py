"""The least play for a verdict; below it a report says "not enough play to say".

docs/methods.md gives each interval's measured coverage from these counts up, and the reasons for them.
"""

RELIABLE_HANDS = 1000
RELIABLE_SESSIONS = 10
RELIABLE_TOURNAMENTS = 50
