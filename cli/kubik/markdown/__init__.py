"""Markdown as people keep it, turned into blocks and spans. It does no input or output."""
