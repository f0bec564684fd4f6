"""Views of Enchanted Land."""
