"""Transactions, their recovery after a crash, and the log of commands for undo."""
