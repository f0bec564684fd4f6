"""Ready-made cards and sample fights."""
