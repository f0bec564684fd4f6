"""How a party would fare against monsters, and finding monsters that suit it."""
