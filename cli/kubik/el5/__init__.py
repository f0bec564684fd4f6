"""The rules of Enchanted Land (EL-5)."""
