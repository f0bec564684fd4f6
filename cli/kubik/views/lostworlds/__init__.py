"""Views of Lost Worlds."""
