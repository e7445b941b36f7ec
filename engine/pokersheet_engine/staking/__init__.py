"""Deals between a player and a backer."""
