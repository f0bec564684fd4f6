"""`kubik shop`."""

from typing import Annotated

from kubik.commands.framework import command
from kubik.commands.options import Json, argument
from kubik.commands.settings import open_library
from kubik.el5.rulebook import Rulebook, Ware
from kubik.el5.terms import WEAPON_KINDS
from kubik.i18n import N_
from kubik.names import fold
from kubik.storage.schema import dump
from kubik.storage.synonyms import WORDS
from kubik.views.plain import print_json

_WEAPONS = ("weapons", "оружие")


def _keywords(id: str, ware: Ware, rules: Rulebook) -> list[str]:
    words = [id, *ware.name.spellings, ware.kind, *WORDS.get(ware.kind, ())]
    words += _WEAPONS if ware.kind in WEAPON_KINDS else ()
    return words + list(rules.skills[ware.skill].name.spellings if ware.skill else ())


@command(N_("List what can be bought."), "kubik shop", "kubik shop sword")
def shop(
    words: Annotated[
        list[str] | None,
        argument(N_("WORD"), N_("Part of a name, a kind such as armor, or a skill.")),
    ] = None,
    as_json: Json = False,
) -> None:
    library, wanted = open_library(), " ".join(words or [])
    rules = library.el5
    found = {
        id: ware
        for id, ware in rules.shop.items()
        if any(fold(wanted) in fold(word) for word in _keywords(id, ware, rules))
    }
    if as_json:
        sources: dict[object, dict[object, str]] = {}
        for value in library.tables.values("el5/shop"):
            sources.setdefault(value.place[0], {})[value.place[1]] = value.source
        items = [
            {"id": id, **dump(ware, whole=True), "name": str(ware.name), "sources": sources[id]}
            for id, ware in found.items()
        ]
        print_json({"items": items})
        return
    from kubik.views.el5.shop import show_shop

    show_shop(list(found.values()) or [rules.shop[rules.find("ware", wanted)]], rules)
