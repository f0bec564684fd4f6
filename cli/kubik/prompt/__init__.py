"""Typing to kubik: the prompt of `kubik play`, the line editor, and questions."""
