"""Random tables as their owners keep them: reading and rolling, with no input or output."""
