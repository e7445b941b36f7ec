"""Drawing without replacement: Keno, Andar Bahar, and how long a budget lasts in them."""
