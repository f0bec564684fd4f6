"""Reading tables, cards and fights, and writing them safely."""
