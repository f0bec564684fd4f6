"""`kubik shop`."""

from typing import Annotated

from kubik.commands.framework import command
from kubik.commands.options import Json, argument, option
from kubik.commands.session import Session
from kubik.core.i18n import N_
from kubik.queries.shop_search import parse_lesson_search, search_feats, search_wares
from kubik.views.el5 import shop as view
from kubik.views.el5.lessons import show_lessons

# With descriptions, a longer comparison would scroll off the screen.
_MOST_DESCRIBED_FOR_HERO = 8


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
    library = session.library
    work = session.workspace()
    rules = library.el5
    hero = None if card is None else work.find(work.expand_one_name(card)).hero
    wanted = " ".join(words or [])
    lesson = parse_lesson_search(wanted.split())
    if lesson is None:
        wares = search_wares(wanted, rules)
        feats = {} if wares else search_feats(wanted, rules)
    else:
        wares = {}
        feats = search_feats(lesson, rules)
    if not (wares or feats or as_json):
        # Looking the word up raises the error that suggests a near name.
        rules.find("feat" if lesson else "ware", lesson or wanted)
    if feats:
        show_lessons(feats, hero, rules, lesson != "", as_json, session.word_advice)
    elif as_json:
        view.print_wares_json(wares, hero, library)
    else:
        is_too_long = hero is not None and len(wares) > _MOST_DESCRIBED_FOR_HERO
        described = bool(wanted) and not is_too_long
        view.show_shop(wares, rules, hero, described, session.word_advice)
