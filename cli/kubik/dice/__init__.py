"""Dice: notation, rolling and exact odds."""
