"""The kinds of file that kubik stores, a module for each."""
