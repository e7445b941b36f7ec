"""Cards, ranges, hand strength, equity and heads-up push/fold."""
