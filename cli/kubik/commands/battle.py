"""`kubik battle`."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from kubik.actions.battle import (
    AddFighters,
    HandOverMonsters,
    PlayOut,
    RemoveFighters,
    StartBattle,
    Surrender,
    require_battle,
)
from kubik.actions.battle_end import EndBattle
from kubik.actions.battle_turn import TakeTurn
from kubik.commands.framework import About, Group, command
from kubik.commands.options import Json, Overrule, argument, flag, option
from kubik.commands.session import Session
from kubik.core.advice import advise, suggest_command
from kubik.core.errors import UsageError
from kubik.core.i18n import N_, _
from kubik.core.names import fold_name
from kubik.queries.battle_sides import CAMP_WORDS
from kubik.views.plain import print_json
from kubik.views.presenter import battle_view

Fighters = Annotated[
    list[str], argument(N_("CARD"), N_("Cards; 6 goblins or goblin*6 stands for six."))
]
Ambush = Annotated[
    str | None,
    option("--ambush", N_("SIDE"), N_("monsters or party: they act once before the clock starts.")),
]
# How many faces of --dice must be there before kubik throws the rest: the monsters' too.
_FACES_NEEDED = 1


class BattleGroup(Group):
    about = About(
        N_("Fight for real, turn by turn: the cards change as it goes."),
        ("kubik battle start 6 goblins chief", "kubik battle do g2 14", "kubik battle end"),
        N_(
            "A battle of Enchanted Land is kept in current-battle.toml until it ends, and is "
            "quickest at the prompt: kubik play. For a fight that changes no card, see duel."
        ),
    )
    members: ClassVar[Mapping[str, str]] = {
        name: f"battle:{name}"
        for name in ("start", "show", "do", "add", "remove", "surrender", "manual", "auto", "end")
    }
    default = "show"


@command(
    N_("Begin a battle."),
    "kubik battle start 6 goblins chief",
    "kubik battle start borin mira vs troll",
    "kubik battle start 4 wolves --ambush monsters",
    details=N_(
        "Without vs, the party is one side. Heroes are asked, and monsters play themselves."
    ),
    acts=True,
    rolls=_FACES_NEEDED,
)
def start(
    cards: Fighters,
    manual: Annotated[bool, flag("--manual", N_("Ask for the monsters' turns too."))] = False,
    ambush: Ambush = None,
) -> StartBattle:
    return StartBattle(tuple(cards), manual, ambush)


@command(N_("Show whose turn it is, what they need, and everybody's life."), "kubik battle")
def show(session: Session, as_json: Json = False) -> None:
    view = battle_view(require_battle(session.workspace()))
    if as_json:
        print_json(view.json() | {"events": []})
    else:
        view.show(session.word_advice, whole=True)


@command(
    N_("Take the turn of whoever acts now."),
    "kubik battle do g2 14",
    "kubik battle do spark chief 17 20",
    "kubik battle do g2 5,3 +2",
    "kubik battle do guard mira",
    "kubik battle do flee party",
    "kubik battle do use healing potion mira",
    details=N_(
        "In any order: a strike, a target, the roll from 1 to 18, and then the damage. The strike "
        "and the target are by default the last ones, or else the best, and kubik rolls what is "
        "left out. Two faces such as 5,3 stand for the roll, and a signed number is a bonus to it. "
        "For healing, the only number is the amount.\n"
        "A turn may also be pass, defend, guard with a friend's name, flee with or without its "
        "roll, or use with a thing and whom it is for."
    ),
    signed_arguments=True,
    acts=True,
    rolls=_FACES_NEEDED,
)
def do(
    session: Session,
    words: Annotated[list[str] | None, argument(N_("WORD"), N_("The words of the turn."))] = None,
    by: Annotated[
        str | None, option("--by", N_("NAME"), N_("Refuse unless it is this fighter's turn."))
    ] = None,
    force: Overrule = False,
) -> TakeTurn:
    if by is None and session.shown_turn:
        by = session.shown_turn.tag
    return TakeTurn(tuple(words or ()), by, force)


@command(
    N_("Bring in reinforcements."), "kubik battle add 2 wolves", acts=True, rolls=_FACES_NEEDED
)
def add(
    cards: Fighters,
    side: Annotated[
        str | None,
        option("--side", N_("NAME"), N_("party, or any fighter of the side; else the monsters'.")),
    ] = None,
) -> AddFighters:
    return AddFighters(tuple(cards), side)


@command(
    N_("Take fighters out of the battle."),
    "kubik battle remove g3",
    details=N_("Nobody earns experience for one who leaves this way."),
    acts=True,
    rolls=_FACES_NEEDED,
)
def remove(
    names: Annotated[list[str], argument(N_("NAME"), N_("Their names or tags."))],
) -> RemoveFighters:
    return RemoveFighters(tuple(names))


@command(
    N_("Let fighters give up: they leave the fight alive."),
    "kubik battle surrender chief",
    "kubik battle surrender monsters",
    details=N_("They are worth their full experience, and leave their loot."),
    acts=True,
    rolls=_FACES_NEEDED,
)
def surrender(
    names: Annotated[list[str], argument(N_("NAME"), N_("Their names or tags."))],
) -> Surrender:
    return Surrender(tuple(names))


@command(N_("Ask for the monsters' turns too, from here on."), "kubik battle manual", acts=True)
def manual() -> HandOverMonsters:
    return HandOverMonsters(manual=True)


@command(
    N_("Let kubik play everybody to the last blow, or only the monsters."),
    "kubik battle auto",
    "kubik battle auto monsters",
    acts=True,
    rolls=_FACES_NEEDED,
)
def auto(
    side: Annotated[
        str | None,
        argument(N_("SIDE"), N_("monsters: kubik takes them back, and heroes are asked.")),
    ] = None,
) -> PlayOut | HandOverMonsters:
    if side is None:
        return PlayOut()
    if CAMP_WORDS.get(fold_name(side)) != "monsters":
        raise UsageError(
            _("kubik plays either everybody or the monsters."),
            fix=advise(
                _("For everybody: {everybody}; for the monsters: {monsters}"),
                everybody=suggest_command("battle", "auto"),
                monsters=suggest_command("battle", "auto", _("monsters")),
            ),
        )
    return HandOverMonsters(manual=False)


@command(
    N_("End the battle, with its experience and loot."),
    "kubik battle end",
    "kubik battle end --for self-defence",
    details=N_(
        "It may be ended early. Coins are split among the heroes who stand, and the first of them "
        "carries the things."
    ),
    acts=True,
    rolls=_FACES_NEEDED,
    advises=True,
)
def end(
    deed: Annotated[
        str | None,
        option("--for", N_("DEED"), N_("What the experience is for; a kill by default.")),
    ] = None,
    force: Annotated[
        bool, flag("--force", N_("End it even if a card or the battle's file cannot be read."))
    ] = False,
) -> EndBattle:
    return EndBattle(deed, force)
