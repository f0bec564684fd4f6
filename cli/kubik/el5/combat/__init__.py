"""The battle engine that `duel`, `battle`, `encounter` and `attack` share."""
