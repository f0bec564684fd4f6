"""The choices that a new level gives: their names, their flags, and what each would change."""

from kubik.core.i18n import _
from kubik.core.names import Name, as_word
from kubik.el5.character.card import Hero
from kubik.el5.progression.advancement import Choice
from kubik.el5.rulebook import Rulebook
from kubik.views.changes import change_parts, find_differences
from kubik.views.el5.facts import list_facts
from kubik.views.plain import unstyled_text


def choice_flag(choice: Choice) -> str:
    """Returns the flag of `kubik advance` that makes the choice, such as `--stat speed`."""
    kind, id = choice
    return f"--{kind} {id}".strip()


def choice_as_typed(choice: Choice, rules: Rulebook) -> str:
    """Returns the flag, with its value in the user's language."""
    kind, id = choice
    if not id:
        return choice_flag(choice)
    return choice_flag((kind, as_word(id, _subject_name(choice, rules).ru)))


def choice_as_said(choice: Choice, rules: Rulebook) -> str:
    """Returns the words that make the choice at the prompt, such as `knowledge sword`."""
    kind, _id = choice
    name = _subject_name(choice, rules)
    return _("knowledge {skill}", skill=name) if kind == "knowledge" else str(name)


def choice_name(choice: Choice, rules: Rulebook) -> Name:
    kind, _id = choice
    name = _subject_name(choice, rules)
    if kind == "knowledge":
        return Name(_("{skill} (knowledge)", skill=name))
    return name


def _subject_name(choice: Choice, rules: Rulebook) -> Name:
    """Returns the name of the characteristic, the skill or the pool that the choice raises."""
    kind, id = choice
    if kind == "stat":
        return rules.vocabularies["stat"].names[id]
    if id:
        return rules.vocabularies["skill"].names[id]
    return rules.vocabularies["pool"].names[kind]


def choice_effect_text(choice: Choice, before: Hero, after: Hero, rules: Rulebook) -> str:
    """Returns what the choice would change. A pool's growth is rolled, so it gets its range."""
    kind, _id = choice
    if kind in rules.pools:
        return _("the maximum grows by 1–{sides}", sides=rules.levels.pool_die)
    changes = find_differences(list_facts(before, rules), list_facts(after, rules))
    return "; ".join(
        unstyled_text(change_parts(change)) for change in changes if change.key != "choices"
    )
