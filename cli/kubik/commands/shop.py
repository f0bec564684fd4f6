"""`kubik shop`."""

from typing import Annotated

from kubik.commands.framework import command
from kubik.commands.options import Json, argument, option
from kubik.commands.session import Session
from kubik.core.i18n import N_
from kubik.queries.shop_search import feats_like, lesson_word, wares_like
from kubik.views.el5 import shop as view

# With descriptions, a longer comparison would scroll off the screen.
_FEW = 8


@command(
    N_("List what can be bought or learnt."),
    "kubik shop",
    "kubik shop potions",
    "kubik shop armor --for ragna",
    "kubik shop spells fire",
    details=N_(
        "With a word, each thing comes with its description. With --for, arms and armour show the "
        "hero's own numbers, and how much better or worse they would be in a fight."
    ),
)
def shop(
    session: Session,
    words: Annotated[
        list[str] | None,
        argument(N_("WORD"), N_("Part of a name, a kind such as armor, a skill, or spells.")),
    ] = None,
    card: Annotated[
        str | None, option("--for", N_("CARD"), N_("Try the wares on this hero."))
    ] = None,
    as_json: Json = False,
) -> None:
    library, work, wanted = session.library, session.workspace(), " ".join(words or [])
    rules, hero = library.el5, None if card is None else work.find(work.one(card)).hero
    lesson = lesson_word(wanted.split())
    wares = {} if lesson is not None else wares_like(wanted, rules)
    feats = {} if wares else feats_like(wanted if lesson is None else lesson, rules)
    if not (wares or feats or as_json):
        rules.find("feat" if lesson else "ware", lesson or wanted)
    if feats:
        view.tell_lessons(feats, hero, rules, lesson != "", as_json)
    elif as_json:
        view.print_wares_json(wares, hero, library)
    else:
        view.show_shop(
            wares, rules, hero, described=bool(wanted) and not (hero and len(wares) > _FEW)
        )
