"""Experience, levels, skills and teachers."""
