"""The commands: each reads its arguments, calls the rules and hands the result to a view."""
