"""Every number of both games, as TOML."""
