"""TOML as people write it: decoding, parsing, checking against a schema, and editing in place."""
