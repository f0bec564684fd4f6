"""Making a hero or a monster."""
