"""`kubik shop`."""

from typing import Annotated

from kubik.commands.framework import command
from kubik.commands.options import Json, argument
from kubik.commands.session import Session
from kubik.el5.rulebook import Rulebook, Ware
from kubik.el5.skills import feats
from kubik.el5.terms import WEAPON_KINDS
from kubik.i18n import N_
from kubik.names import fold, stem
from kubik.storage.schema import dump
from kubik.storage.synonyms import WORDS
from kubik.views.el5 import shop as view
from kubik.views.plain import print_json

_WEAPONS = ("weapons", "оружие")
_LESSONS = ("spells", "techniques", "заклинания", "приемы")


def _tell_lessons(rules: Rulebook, as_json: bool) -> None:
    if as_json:
        print_json(
            {
                "items": [
                    {"id": id, **dump(feat, whole=True), "name": str(feat.name)}
                    for id, feat in feats(rules).items()
                ]
            }
        )
    else:
        view.show_lessons(rules)


def _keywords(id: str, ware: Ware, rules: Rulebook) -> list[str]:
    words = [id, *ware.name.spellings, ware.kind, *WORDS.get(ware.kind, ())]
    words += _WEAPONS if ware.kind in WEAPON_KINDS else ()
    return words + list(rules.skills[ware.skill].name.spellings if ware.skill else ())


@command(N_("List what can be bought."), "kubik shop", "kubik shop sword", "kubik shop spells")
def shop(
    session: Session,
    words: Annotated[
        list[str] | None,
        argument(N_("WORD"), N_("Part of a name, a kind such as armor, a skill, or spells.")),
    ] = None,
    as_json: Json = False,
) -> None:
    library, wanted = session.library, " ".join(words or [])
    rules = library.el5
    if fold(wanted) in _LESSONS:
        _tell_lessons(rules, as_json)
        return
    # Without its last letter a plural finds the singular, in both languages.
    singular = fold(wanted)[:-1] if len(wanted) > 3 else fold(wanted)
    found = {
        id: ware
        for id, ware in rules.shop.items()
        if any(
            fold(wanted) in fold(word)
            or singular in fold(word).split()
            or stem(wanted) in stem(word).split()
            for word in _keywords(id, ware, rules)
        )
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
    view.show_shop(list(found.values()) or [rules.shop[rules.find("ware", wanted)]], rules)
