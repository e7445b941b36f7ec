"""Win rates, ruin and Kelly. A win rate, its sd and the bankroll always share one unit."""
