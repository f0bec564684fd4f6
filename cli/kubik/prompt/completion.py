"""What Tab offers at the prompt: commands first, then names, strikes and things."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.core.names import fold
from kubik.el5.character.card import Hero, item_name
from kubik.prompt.short_forms import short_forms
from kubik.storage.locating import CARD_FOLDERS, ready_made_names, toml_files
from kubik.storage.text import os_path, shown
from kubik.workspace.workspace import Workspace

# The vocabularies that the commands' open words come from.
_KINDS = {
    "buy": "ware",
    "give": "ware",
    "learn": "lesson",
    "cast": "spell",
    "condition": "condition",
    "xp": "deed",
    "end": "deed",
}
_CARRIED = ("sell", "drop", "equip", "unequip", "use")


def offers(
    work: Workspace | None, commands: Mapping[str, Sequence[str]], words: list[str]
) -> list[str]:
    """`commands` are kubik's own, each with its subcommands."""
    found: list[str] = []
    with suppress(KubikError, OSError):
        found.extend(_offers(words, work, commands) if work else ())
    return found


def _offers(
    words: list[str], work: Workspace, commands: Mapping[str, Sequence[str]]
) -> Iterator[str]:
    battle, form = work.battle(), short_forms().get(fold(words[0])) if words else None
    if not words:
        yield from (each.word for each in short_forms().values())
        yield from commands
    elif len(words) == 1 and not form and commands.get(words[0]):
        yield from commands[words[0]]
        return
    name = form.words[0] if form else words[1] if words[1:] and words[0] == "hero" else ""
    me = battle.turn if battle else None
    if battle and me is not None and not name and not (words and words[0] in commands):
        yield from (str(strike.name) for strike in battle.state.usable(me))
    elif not words:
        return
    if battle and name not in ("battle", "add"):
        for at in battle.present():
            yield from (battle.seats[at].entry.tag, battle.state.fighters[at].shown.lower())
        if not name and not (words and words[0] in commands):
            return
    after_card = len(words) > (2 if words[0] == "hero" else 1)
    if not (after_card and (name in _KINDS or name in _CARRIED)):
        yield from (
            shown(path.stem)
            for path in toml_files(os_path("."))
            if path.stem not in ("party", "current-battle")
        )
        yield _("party")
    if name in ("battle", "add", "encounter", "monster", "copy", "show", ""):
        yield from (str(each).lower() for each in ready_made_names(CARD_FOLDERS).names.values())
    vocabularies = work.library.el5.vocabularies
    for kind in (
        (_KINDS.get(name, ""), *(form.slots if form else ())) if after_card or name == "end" else ()
    ):
        yield from map(str, vocabularies[kind].names.values()) if kind in vocabularies else ()
    if name == "roll":
        heroes = [battle.seats[me].draft] if battle and me is not None else []
        heroes += map(work.find, work.spread(words[1:2] or ["party"]))
        yield from (roll for draft in heroes for roll in draft.card.rolls)
    if name in _CARRIED:
        owners = [battle.draft(me)] if battle and me is not None and name == "use" else []
        owners += [work.find(words[2 if words[0] == "hero" else 1], own=True)] if after_card else []
        for hero in (draft.card for draft in owners if isinstance(draft.card, Hero)):
            yield from (item_name(item, work.library.el5) for item in hero.items)
