"""Reading what follows dice: rerolls, explosions, bounds, keeping and counting."""

from kubik.core.i18n import _
from kubik.dice.cursor import Cursor
from kubik.dice.expression import Band, DicePool, Selection


def read_modifiers(cursor: Cursor, pool: DicePool) -> tuple[DicePool, Selection]:
    """Reads all the modifiers of a pool, and returns the pool with them and its selection.

    The selection comes apart from the pool, since the number of dice may not be known yet.
    """
    pool = _read_reroll(cursor, pool)
    pool = _read_explosion(cursor, pool)
    clamp = _read_clamp(cursor)
    selection = read_selection(cursor)
    # Bounds keep the dice in their order, so they mean the same on either side of the selection.
    if clamp is None:
        clamp = _read_clamp(cursor)
    return pool._replace(clamp=clamp, successes=read_successes(cursor)), selection


def read_selection(cursor: Cursor) -> Selection:
    """Reads which dice to keep or drop: `kh3`, `dl1`, or `k3` and `d1` for the same."""
    # A Russian к may stand for d or for k, so alone it is neither.
    if cursor.text.startswith(("к", "К"), cursor.position):
        match = cursor.consume("(d[hl])([0-9]*)")
    else:
        match = cursor.consume("(k[hl]?|d[hl]|d(?=[0-9]))([0-9]*)")
    if not match:
        return Selection()
    word, amount = match.groups()
    return Selection(
        amount=int(amount or 1),
        drops=word.startswith("d"),
        keeps_highest=word in ("k", "kh", "d", "dl"),
    )


def read_successes(cursor: Cursor) -> Band | None:
    """Reads which values count as successes: `cs>=5`."""
    if not cursor.consume("cs"):
        return None
    return _read_band(cursor, example="cs>=5")


def _read_reroll(cursor: Cursor, pool: DicePool) -> DicePool:
    """Reads `ro1` or `rr<3`, and returns the pool with it."""
    match = cursor.consume("r[or]")
    if not match:
        return pool
    band = _read_band(cursor, example=f"{match[0]}1")
    pool = pool._replace(reroll=band, reroll_once=match[0] == "ro")
    if not pool.reroll_once and len(pool.rerolled_faces) == pool.sides:
        message = _("Every face would be rerolled, for ever.")
        raise cursor.make_error(message, position=match.start())
    return pool


def _read_explosion(cursor: Cursor, pool: DicePool) -> DicePool:
    """Reads `!` or `!>=5`, and returns the pool with it."""
    match = cursor.consume("!!?")
    if not match:
        return pool
    # In 3d6!-1 the minus subtracts.
    has_condition = cursor.consume("(?=[<>=0-9])")
    band = _read_band(cursor, example="!>=5") if has_condition else Band(pool.top, pool.top)
    faces = band.values_between(pool.lowest, pool.top)
    if not faces:
        return pool
    if len(faces) == pool.sides:
        raise cursor.make_error(_("Every face would explode, for ever."), position=match.start())
    return pool._replace(exploding_faces=faces)


def _read_clamp(cursor: Cursor) -> Band | None:
    """Reads `min2` and `max5`, once each and in either order."""
    start = cursor.position
    bounds: dict[str, int] = {}
    while not cursor.rest.startswith(tuple(bounds)):
        match = cursor.consume("(min|max)(-?[0-9]+)?")
        if not match:
            break
        word, number = match.groups()
        if not number:
            fix = _("Write it like this: {example}", example="4d6min2, 4d6max5")
            raise cursor.make_error(_("A number should stand here."), fix)
        bounds[word] = int(number)
    if not bounds:
        return None
    if len(bounds) == 2 and bounds["min"] > bounds["max"]:
        message = _("The least value of a die is above its greatest.")
        raise cursor.make_error(message, position=start)
    return Band(bounds.get("min"), bounds.get("max"))


def _read_band(cursor: Cursor, example: str) -> Band:
    """Reads a face or a comparison. If there is none, the error shows the `example`."""
    match = cursor.consume(r"(<=|>=|<|>|=)?(-?[0-9]+)")
    if not match:
        raise cursor.make_error(
            _("A face or a comparison should stand here."),
            _("Write it like this: {example}", example=example),
        )
    comparison = match[1] or "="
    value = int(match[2])
    bands = {
        "=": Band(value, value),
        "<": Band(None, value - 1),
        "<=": Band(None, value),
        ">": Band(value + 1, None),
        ">=": Band(value, None),
    }
    return bands[comparison]
