"""The topics of a recap in words.

What somebody does is told in the present tense, which in Russian needs no gender.
"""

from collections.abc import Sequence
from typing import NamedTuple

from kubik.core.i18n import _, ngettext
from kubik.core.names import Name
from kubik.el5.items import money
from kubik.el5.rulebook import Rulebook
from kubik.queries.recap import Recap
from kubik.storage.files.journal_marks import Memory
from kubik.views.fitting import cut_text, fit_list, fit_text, fits_rows

_LONGEST_DESCRIPTION = 60


class RecapTopic(NamedTuple):
    """A list under a label. If its `items` do not fit, the `brief` ones are tried."""

    label: str
    items: Sequence[str]
    brief: Sequence[str] = ()
    joint: str = ", "

    def fit(self, rows: int) -> str:
        items = self.items
        if self.brief and not fits_rows([self.label + self.joint.join(items) + "."], rows):
            items = self.brief
        return fit_list(self.label, items, rows, self.joint)


def format_heading(recap: Recap) -> str:
    parts = [_("Evening {n}", n=recap.number), recap.date] if recap.date else []
    days = recap.days
    if days and days.first == days.last:
        parts.append(_("day {n}", n=days.last))
    elif days:
        parts.append(_("days {first}–{last}", first=days.first, last=days.last))
    return " · ".join(parts)


def list_places(recap: Recap) -> RecapTopic:
    label = _("Places: ") if len(recap.places) > 1 else _("Place: ")
    return RecapTopic(label, _shorten_places([str(place) for place in recap.places]), joint="; ")


def _shorten_places(places: list[str]) -> list[str]:
    """Names a larger place only once: `Crypt: gate`, `Crypt: well` become `Crypt: gate`, `well`."""
    shortened = []
    last_whole = ""
    for place in places:
        whole, _colon, part = place.partition(": ")
        shortened.append(part if part and whole == last_whole else place)
        last_whole = whole
    return shortened


def list_outcomes(recap: Recap, rules: Rulebook) -> list[RecapTopic]:
    """Returns what the evening came to, a topic for each line. Some may have no items."""
    levels = [f"{name} {level}" for name, level in recap.levels.items()]
    newcomers = [_format_newcomer(name, kind) for name, kind in recap.newcomers.items()]
    people = [_format_person(name, notes) for name, notes in recap.people.items()]
    return [
        RecapTopic("", list_fates(recap), joint=". "),
        RecapTopic(_("Experience: "), _list_experience(recap)),
        RecapTopic(_("New levels: "), levels),
        RecapTopic(_("Treasure: "), _list_treasure(recap, rules)),
        RecapTopic(_("Quests: "), list_quests(recap)),
        RecapTopic(_("New faces: "), people, brief=[str(name) for name in recap.people]),
        RecapTopic("", newcomers, joint=". "),
    ]


def list_fates(recap: Recap) -> list[str]:
    return [_format_fate(name, fates) for name, fates in recap.fates.items()]


def _format_fate(name: Name, fates: Sequence[str]) -> str:
    if "died" not in fates:
        return _("{name} comes back to life", name=name)
    if "revived" not in fates:
        return _("{name} dies", name=name)
    if fates[-1] == "revived":
        return _("{name} dies and comes back to life", name=name)
    return _("{name} comes back to life and dies again", name=name)


def _list_experience(recap: Recap) -> list[str]:
    earned = +recap.xp
    amounts = set(earned.values())
    if len(earned) > 1 and len(amounts) == 1:
        return [_("{n} each", n=amounts.pop()) + f" ({', '.join(map(str, earned))})"]
    return [f"{name} {xp}" for name, xp in earned.items()]


def _list_treasure(recap: Recap, rules: Rulebook) -> list[str]:
    treasure = [money.format_sum(recap.coins, rules)] if recap.coins > 0 else []
    for name, count in recap.things.items():
        treasure.append(f"{name} ×{count}" if count > 1 else str(name))
    return treasure


def list_quests(recap: Recap) -> list[str]:
    """Returns the closed quests, and then those that were taken."""
    quests = sorted(recap.quests.items(), key=lambda quest: quest[1] == "open")
    return [_format_quest(name, status) for name, status in quests]


def _format_quest(name: Name, status: str) -> str:
    if status == "done":
        return _("“{name}” is done", name=name)
    if status == "failed":
        return _("“{name}” has failed", name=name)
    return _("“{name}” is taken", name=name)


def _format_person(name: Name, notes: Sequence[str]) -> str:
    description = cut_text("; ".join(notes), _LONGEST_DESCRIPTION)
    return f"{name} ({description})" if description else str(name)


def _format_newcomer(name: Name, kind: str) -> str:
    if kind == "hired":
        return _("{name} enters the party's service", name=name)
    if kind == "dismissed":
        return _("{name} leaves the party's service", name=name)
    return _("A new hero: {name}", name=name)


def format_danger(danger: Memory) -> str:
    """Returns one row about a battle or a trap."""
    if danger.kind == "trap":
        caught = str(danger.name)
        words = _("A trap. Caught: {names}.", names=caught) if caught else _("A trap, in vain.")
        return fit_text(words, 1)
    label = _("A battle: ")
    end = f" — {_format_outcome(danger)}."
    return fit_list(label, str(danger.name).split(", "), 1, end=end)


def _format_outcome(battle: Memory) -> str:
    rounds = battle.number
    if battle.kind == "battle_began":
        return _("not over yet")
    if battle.detail.en == "won":
        return ngettext("won in {n} round", "won in {n} rounds", rounds)
    if battle.detail.en == "lost":
        return _("a defeat")
    if battle.detail.en == "fled":
        return _("the party flees")
    return _("broken off")


def count_battles(dangers: Sequence[Memory]) -> list[str]:
    """Returns how many battles and how many traps there were, of those that there were."""
    traps = len([danger for danger in dangers if danger.kind == "trap"])
    battles = len(dangers) - traps
    counts = []
    if battles:
        counts.append(ngettext("{n} battle", "{n} battles", battles))
    if traps:
        counts.append(ngettext("{n} trap", "{n} traps", traps))
    return counts


def list_gist(recap: Recap, rules: Rulebook) -> list[str]:
    """Returns the evening but for its notes in a few phrases, the weightiest first."""
    gist = count_battles(recap.dangers)
    xp = (+recap.xp).total()
    if xp:
        gist.append(_("{n} experience", n=xp))
    gist += list_fates(recap)
    gist += [
        _("the quest {quest}", quest=_format_quest(name, status))
        for name, status in recap.quests.items()
        if status != "open"
    ]
    if recap.coins > 0:
        gist.append(_("treasure worth {coins}", coins=money.format_sum(recap.coins, rules)))
    if recap.levels:
        gist.append(ngettext("{n} new level", "{n} new levels", len(recap.levels)))
    if recap.people:
        gist.append(ngettext("{n} new face", "{n} new faces", len(recap.people)))
    return gist
