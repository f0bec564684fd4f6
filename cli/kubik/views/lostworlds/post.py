"""A game played by post: what has happened, and who is to write."""

import sys
from collections.abc import Sequence
from typing import Any, NamedTuple

from kubik.core.i18n import _
from kubik.lostworlds.wording import list_of_legal
from kubik.queries.post_game import PostGame
from kubik.storage.files.letters import spell_letter
from kubik.views.lostworlds.card import numbers_text
from kubik.views.lostworlds.choices import menu_text
from kubik.views.lostworlds.fight import event_text, opening_text, show_ending
from kubik.views.lostworlds.fight_json import fight_json
from kubik.views.plain import paragraph, print_json, say
from kubik.views.records import show_how_to_count

_MENU_LINES = 12
# The places of the two fighters.
_ME = 0
_FRIEND = 1


class PostSetting(NamedTuple):
    """A game's `file`, and the `flag` that names it in a command.

    A finished game is counted for the `own_cards`, or `in_league`.
    """

    file: str
    flag: str
    own_cards: Sequence[str]
    in_league: bool


def show_post_game(
    game: PostGame, before: PostGame | None, setting: PostSetting, as_json: bool, **more: Any
) -> None:
    """Prints what is new since `before`, or else everything. `more` goes into the JSON."""
    message = _find_new_message(game, before)
    if as_json:
        print_json(_post_game_json(game, setting.file, message) | more)
        return
    knew_friend = bool(before and before.desk.friend)
    if game.desk.friend and not knew_friend:
        _show_opening(game)
    events_seen = _count_common_events(game, before) if before else 0
    for event in game.events[events_seen:]:
        sys.stdout.write(event_text(event))
    if game.fight.ending():
        show_ending(game.fight)
    if message:
        paragraph(_("Send this to your friend:") if before else _("Your last message:"), "bold")
        say(message)
    _show_next_step(game, setting)


def _count_common_events(game: PostGame, before: PostGame) -> int:
    """Returns how many events were shown before. A resignation may take a round's place."""
    count = 0
    for new, old in zip(game.events, before.events, strict=False):
        if type(new) is not type(old) or new.after.vitals != old.after.vitals:
            break
        count += 1
    return count


def _find_new_message(game: PostGame, before: PostGame | None) -> str | None:
    """Returns the last message to the friend, unless it is the same as `before`."""
    sent = game.desk.sent
    if not sent or (before and before.desk.sent == sent):
        return None
    return spell_letter(sent)


def _post_game_json(game: PostGame, file: str, message: str | None) -> dict[str, Any]:
    document = fight_json(game.events, game.fight)
    if not game.desk.friend:
        document["fighters"] = [document["fighters"][_ME]]
    if game.fight.ending():
        awaited = None
    elif game.desk.waiting:
        awaited = "friend"
    else:
        awaited = "you"
    return document | {"record": file, "message": message, "awaited": awaited}


def _show_opening(game: PostGame) -> None:
    sys.stdout.write(opening_text(game.opening))
    friend = game.opening.fighters[_FRIEND]
    numbers = numbers_text(friend.card, friend.booklet, friend.rules)
    raises = f"{_('raises')} {sum(friend.card.raised.values())}"
    paragraph(f"{friend.shown}: {numbers}, {raises}", "dim")


def _show_next_step(game: PostGame, setting: PostSetting) -> None:
    fight = game.fight
    flag = setting.flag
    if fight.ending():
        show_how_to_count(setting.file, setting.own_cards, setting.in_league, str)
        say(_("To play again: {command}", command=f"kubik post rematch{flag}"))
        return
    if game.desk.waiting:
        paragraph(_("Your friend's message is awaited: kubik post read MESSAGE") + flag)
        return
    if game.desk.friend:
        sys.stdout.write(menu_text(fight, _ME, _MENU_LINES))
    else:
        paragraph(list_of_legal(fight.legal_maneuvers(_ME), fight.fighters[_ME].shown))
    paragraph(_("Your move: kubik post move MANEUVER") + flag)
    paragraph(_("To ask about the rules, a maneuver or a fighter: kubik post help") + flag, "dim")
    if not game.desk.part:
        paragraph(_("Or, if your friend has written first: kubik post read MESSAGE") + flag)
