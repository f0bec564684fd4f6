"""What every layer shares: errors, gettext, names, limits, and what the two games have alike."""
