"""Reading what follows dice: rerolls, explosions, bounds, keeping and counting."""

from kubik.core.i18n import _
from kubik.dice.cursor import Cursor
from kubik.dice.expression import Band, DicePool, Selection


def read_modifiers(cursor: Cursor, pool: DicePool) -> tuple[DicePool, Selection]:
    """The selection comes apart from the pool, since the number of dice may not be known yet."""
    pool = _clamp(cursor, _explode(cursor, _reroll(cursor, pool)))
    selection = read_selection(cursor)
    # Bounds keep the dice in their order, so they mean the same on either side of the selection.
    pool = pool if pool.clamp else _clamp(cursor, pool)
    return pool._replace(successes=read_successes(cursor)), selection


def read_selection(cursor: Cursor) -> Selection:
    # A Russian к may stand for d or for k, so alone it is neither.
    is_plain_d = cursor.text[cursor.at : cursor.at + 1] not in "кК"
    match = cursor.take(r"(k[hl]?|d[hl]" + r"|d(?=[0-9])" * is_plain_d + ")([0-9]*)")
    if not match:
        return Selection()
    return Selection(int(match[2] or 1), match[1][0] == "d", match[1] in ("k", "kh", "d", "dl"))


def read_successes(cursor: Cursor) -> Band | None:
    return _band(cursor, "cs>=5") if cursor.take("cs") else None


def _reroll(cursor: Cursor, pool: DicePool) -> DicePool:
    match = cursor.take("r[or]")
    if not match:
        return pool
    pool = pool._replace(reroll=_band(cursor, f"{match[0]}1"), reroll_once=match[0] == "ro")
    if not pool.reroll_once and len(pool.rerolled_faces) == pool.sides:
        raise cursor.error(_("Every face would be rerolled, for ever."), at=match.start())
    return pool


def _explode(cursor: Cursor, pool: DicePool) -> DicePool:
    match = cursor.take("!!?")
    if not match:
        return pool
    # In 3d6!-1 the minus subtracts.
    has_condition = cursor.take("(?=[<>=0-9])")
    band = _band(cursor, "!>=5") if has_condition else Band(pool.top, pool.top)
    faces = band.within(pool.lowest, pool.top)
    if faces and len(faces) == pool.sides:
        raise cursor.error(_("Every face would explode, for ever."), at=match.start())
    return pool._replace(exploding_faces=faces or range(0))


def _clamp(cursor: Cursor, pool: DicePool) -> DicePool:
    start, bounds = cursor.at, dict[str, int]()
    while cursor.rest[:3] not in bounds and (match := cursor.take("(min|max)(-?[0-9]+)?")):
        if not match[2]:
            example = _("Write it like this: {example}", example="4d6min2, 4d6max5")
            raise cursor.error(_("A number should stand here."), example)
        bounds[match[1]] = int(match[2])
    if len(bounds) > 1 and bounds["min"] > bounds["max"]:
        raise cursor.error(_("The least value of a die is above its greatest."), at=start)
    return pool._replace(clamp=Band(bounds.get("min"), bounds.get("max"))) if bounds else pool


def _band(cursor: Cursor, example: str) -> Band:
    match = cursor.take(r"(<=|>=|<|>|=)?(-?[0-9]+)")
    if not match:
        raise cursor.error(
            _("A face or a comparison should stand here."),
            _("Write it like this: {example}", example=example),
        )
    value = int(match[2])
    return {
        "<": Band(None, value - 1),
        "<=": Band(None, value),
        ">": Band(value + 1, None),
        ">=": Band(value, None),
    }.get(match[1], Band(value, value))
