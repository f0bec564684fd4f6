"""A hero or a monster: the card, and the numbers that follow from it."""
