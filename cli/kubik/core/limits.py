"""Limits of the program, as opposed to rules of a game."""

import sys

EXPRESSION_LENGTH = 1_000
PARENTHESES = 50
DICE = 10_000
SIDES = 1_000_000
TIMES = 1_000_000
DICE_IN_ALL = 10_000_000
# Rerolls may multiply the two limits on dice by this much, on average.
THROWS_PER_DIE = 10

# For work that is estimated before it starts.
SECONDS = 60
MEMORY_BYTES = 2 * 1024**3

FILE_BYTES = 2 * 1024 * 1024
FIGHTERS = 32
ROUNDS = 200
MOST_ROUNDS = 10_000
LAST_DAY = 100_000
CONDITION_DAYS = 1_000

# For one Markdown file: its weight in lines, cells and items, and how often the parser may go
# back over a line.
MARKDOWN_WEIGHT = 500_000
MARKDOWN_REREADINGS = 60_000
SHEET_LINES = 200_000
# A paragraph or a cell that is longer, or has more signs of markup, is shown as it is written.
INLINE_LENGTH = 20_000
INLINE_SIGNS = 600
# For one result of a random table: tables inside one another, rolls, and characters.
TABLE_DEPTH = 20
TABLE_ROLLS = 1_000
TABLE_RESULT_LENGTH = 200_000
# For one command: results, and rolls for all of them.
TABLE_RESULTS = 10_000
TABLE_ROLLS_IN_ALL = 50_000
STEPS_ON_OFFER = 200
TRAVEL_DAYS = 365

# The largest number that a card, a table or a flag may hold.
NUMBER = 10**12
LEVEL = 1_000
NAME_LENGTH = 200
STAT = 1000
# Experience grows by a factor with each level, and passes `NUMBER` before level 100.
EXPERIENCE = 10**18


def available_memory() -> int:
    """Returns `MEMORY_BYTES`, or less if the system holds this process to less."""
    if sys.platform == "win32":
        return MEMORY_BYTES
    import resource

    allowed = MEMORY_BYTES
    for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA):
        soft_limit, _hard_limit = resource.getrlimit(kind)
        if soft_limit != resource.RLIM_INFINITY:
            allowed = min(allowed, soft_limit)
    return allowed
