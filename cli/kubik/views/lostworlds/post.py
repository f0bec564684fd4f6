"""A game played by post: what has happened, and who is to write."""

import sys
from typing import Any

from kubik.core.i18n import _
from kubik.lostworlds.wording import list_of_legal
from kubik.queries.post_game import PostGame
from kubik.storage.files.letters import spell_letter
from kubik.views.lostworlds.card import numbers_text
from kubik.views.lostworlds.choices import menu_text
from kubik.views.lostworlds.fight import event_text, opening_text, show_ending
from kubik.views.lostworlds.fight_json import fight_json
from kubik.views.plain import paragraph, print_json, say, shell_word

_MENU_LINES = 12
# The places of the two fighters.
_ME = 0
_FRIEND = 1


def show_post_game(
    game: PostGame, before: PostGame | None, file: str, flag: str, has_own_card: bool, as_json: bool
) -> None:
    """Prints what is new since `before`, or else everything.

    `flag` names the game in a command. Only a player who `has_own_card` can count the fight.
    """
    message = _find_new_message(game, before)
    if as_json:
        print_json(_post_game_json(game, file, message))
        return
    knew_friend = bool(before and before.desk.friend)
    if game.desk.friend and not knew_friend:
        _show_opening(game)
    events_seen = len(before.events) if before else 0
    for event in game.events[events_seen:]:
        sys.stdout.write(event_text(event))
    if game.fight.ending():
        show_ending(game.fight)
    if message:
        paragraph(_("Send this to your friend:") if before else _("Your last message:"), "bold")
        say(message)
    _show_next_step(game, file, flag, has_own_card)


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


def _show_next_step(game: PostGame, file: str, flag: str, has_own_card: bool) -> None:
    fight = game.fight
    if fight.ending():
        if has_own_card:
            command = f"kubik advance {shell_word(game.card)} --fight {shell_word(file)}"
            say(_("To count it: {command}", command=command))
        return
    if game.desk.waiting:
        paragraph(_("Your friend's message is awaited: kubik post read MESSAGE") + flag)
        return
    if game.desk.friend:
        sys.stdout.write(menu_text(fight, _ME, _MENU_LINES))
    else:
        paragraph(list_of_legal(fight.legal_maneuvers(_ME), fight.fighters[_ME].shown))
    paragraph(_("Your move: kubik post move MANEUVER") + flag)
    if not game.desk.part:
        paragraph(_("Or, if your friend has written first: kubik post read MESSAGE") + flag)
