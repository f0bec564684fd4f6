"""A command-line toolkit for Enchanted Land and Lost Worlds. Its modules are internal."""

__version__ = "0.2.0"
