"""The rule tables of both games, with the house rules merged over them."""
