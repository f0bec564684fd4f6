"""One campaign's folder: its files, the cards in it by any name, and performing an action on it."""
