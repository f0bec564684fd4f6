"""The rules of Lost Worlds."""
