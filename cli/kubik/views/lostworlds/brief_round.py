"""A group fight's round, told in as few lines as a small screen needs."""

from collections.abc import Collection, Iterator, Sequence

from rich.text import Text

from kubik.core.i18n import _
from kubik.lostworlds.exchange import Blow
from kubik.lostworlds.fight import Fight
from kubik.lostworlds.referee import Round
from kubik.views.lostworlds.fight import event_text
from kubik.views.number_text import format_number
from kubik.views.plain import keep_together
from kubik.views.terminal import format_blocks, make_text
from kubik.views.verdict import status_word

_JOINT = " · "


def fit_round_text(played: Round, watchers: Collection[int], room: int) -> str:
    """Returns the fullest text of the round that fits `room` lines, or else the briefest.

    The briefest has only what concerns the `watchers`, and whoever has fallen.
    """
    for text in _word_round(played, watchers):
        if text.lstrip("\n").count("\n") <= room:
            break
    return text


def _word_round(played: Round, watchers: Collection[int]) -> Iterator[str]:
    """Yields the forms of the round, from the fullest to the briefest."""
    yield event_text(played)
    after = played.after
    heading = make_text(
        (_("Round {n}", n=after.round), "bold cyan"), (_JOINT + _("why explains your part"), "dim")
    )
    engaged = played.before.engaged_fighters()
    strikes = [_word_strikes(played, me, played.blows) for me in engaged]
    standing = _word_standing(after, engaged)
    yield format_blocks(Text(), heading, *strikes, standing)
    yield format_blocks(Text(), heading, Text(_JOINT).join(strikes), standing)
    own = [blow for blow in played.blows if blow.striker in watchers or blow.victim in watchers]
    strikers = dict.fromkeys(
        blow.striker for blow in own if blow.striker in watchers or blow.damage
    )
    fallen = [me for me in engaged if after.vitals[me].status != "standing"]
    pieces = [_word_strikes(played, me, own) for me in strikers]
    pieces += [_word_standing(after, fallen)] if fallen else []
    yield format_blocks(Text(), heading, Text(_JOINT).join(pieces))


def _word_strikes(played: Round, me: int, blows: Sequence[Blow]) -> Text:
    """Returns a fighter's maneuver, with whom it has hurt and by how much."""
    fighters = played.before.fighters
    own = [blow for blow in blows if blow.striker == me]
    chosen = own[0].chosen
    hits = []
    for blow in own:
        victim = fighters[blow.victim].shown
        if blow.splits_helm:
            hits.append(f"{victim} ({_('split helm')})")
        elif blow.damage:
            hits.append(keep_together(f"{victim} {format_number(-blow.damage)}"))
    maneuver = keep_together(f": {chosen} {fighters[me].booklet.sheet[chosen].name}")
    result = (" → " + ", ".join(hits), "red") if hits else ""
    return make_text((keep_together(fighters[me].shown), "bold"), maneuver, result)


def _word_standing(fight: Fight, places: Sequence[int]) -> Text:
    cells = []
    for me in places:
        fighter = fight.fighters[me]
        vitals = fight.vitals[me]
        if vitals.status == "standing":
            cells.append(
                make_text(keep_together(f"{fighter.shown} {vitals.body}/{fighter.body_points}"))
            )
        else:
            cells.append(
                make_text(
                    (keep_together(f"{fighter.shown} {status_word(vitals.status)}"), "bold red")
                )
            )
    return Text(_JOINT).join(cells)
