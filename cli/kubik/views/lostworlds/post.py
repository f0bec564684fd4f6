"""A game played by post: what has happened, and who is to write."""

import sys

from kubik.actions.post import PostGame
from kubik.core.i18n import _
from kubik.lostworlds.wording import list_of_legal
from kubik.storage.files.letters import message_of
from kubik.storage.locating import find_file
from kubik.views.lostworlds import fight as view
from kubik.views.lostworlds.card import sheet
from kubik.views.lostworlds.choices import menu_text
from kubik.views.plain import paragraph, print_json, say, shell_word

_MENU_LINES = 12


def tell(game: PostGame, before: PostGame | None, file: str, flag: str, as_json: bool) -> None:
    """What is new since `before`, or else everything. `flag` names the game in a command."""
    desk, ending = game.desk, game.fight.ending()
    is_news = desk.sent and not (before and before.desk.sent == desk.sent)
    message = message_of(desk.sent) if desk.sent and is_news else None
    if as_json:
        document = view.fight_json(game.events, game.fight)
        document["fighters"] = document["fighters"][: 2 if desk.friend else 1]
        awaited = None if ending else "friend" if desk.waiting else "you"
        print_json(document | {"record": file, "message": message, "awaited": awaited})
        return
    if desk.friend and not (before and before.desk.friend):
        sys.stdout.write(view.opening_text(game.opening))
        friend = game.opening.fighters[1]
        numbers = sheet(friend.card, friend.booklet, friend.rules).subtitle
        raises = f"{_('raises')} {sum(friend.card.raised.values())}"
        paragraph(f"{friend.shown}: {numbers}, {raises}", "dim")
    for event in game.events[len(before.events) if before else 0 :]:
        sys.stdout.write(view.event_text(event))
    if ending:
        view.show_ending(game.fight)
    if message:
        paragraph(_("Send this to your friend:") if before else _("Your last message:"), "bold")
        say(message)
    if ending:
        command = f"kubik advance {shell_word(game.card)} --fight {shell_word(file)}"
        if find_file(game.card):
            say(_("To count it: {command}", command=command))
    elif desk.waiting:
        paragraph(_("Your friend's message is awaited: kubik post read MESSAGE") + flag)
    else:
        if desk.friend:
            sys.stdout.write(menu_text(game.fight, 0, _MENU_LINES))
        else:
            paragraph(list_of_legal(game.fight.legal_maneuvers(0), game.fight.fighters[0].shown))
        paragraph(_("Your move: kubik post move MANEUVER") + flag)
        if not desk.part:
            paragraph(_("Or, if your friend has written first: kubik post read MESSAGE") + flag)
