"""How far results swing: cash games, tournaments, and a ladder of stakes."""
