"""The events of Enchanted Land outside a battle's turns, in words and as JSON."""

from kubik.core.i18n import _, ngettext
from kubik.el5 import events
from kubik.el5.character.card import Condition, as_creature
from kubik.el5.character.strikes import strikes
from kubik.el5.combat.blows import Attacked
from kubik.el5.sums import Sum
from kubik.views.el5 import days
from kubik.views.el5.arithmetic import span_text, sum_text
from kubik.views.el5.attack import ATTACK_NARRATION
from kubik.views.el5.descriptions import condition_text
from kubik.views.el5.event_parts import coins_text, event_json, thing_text
from kubik.views.el5.item_events import ITEM_NARRATIONS
from kubik.views.narration import EventContext, Narration, Narrations, no_words
from kubik.views.number_text import format_number, format_signed


def _affliction_words(event: events.Afflicted, context: EventContext) -> str:
    """Words a condition that has run out already. The card's changes tell of any other."""
    conditions = as_creature(context.card).conditions if context.card else ()
    if any(condition.name == event.condition for condition in conditions):
        return ""
    return condition_text(Condition(event.condition, event.rounds), context.library.el5)


def _use_words(event: events.Used, context: EventContext) -> str:
    line = _("uses {thing}", thing=thing_text(event.item, context))
    if event.on:
        line += f" → {event.on}"
    for gain in (event.healed, event.restored):
        if gain:
            line += f", +{gain}"
    return line


def _spell_words(event: events.CastSpell, context: EventContext) -> str:
    rules = context.library.el5
    known = strikes(as_creature(context.card), rules) if context.card else []
    name = next((strike.name for strike in known if strike.id == event.spell), event.spell)
    # A monster's spell goes by its name, which for one that was taught is that of the table.
    spell = rules.spells.get(rules.vocabularies["spell"].get(event.spell) or "")
    line = _("casts {spell}", spell=name)
    if event.on:
        line += f" → {', '.join(event.on)}"
    if event.healed:
        line += f", +{event.healed}"
    # What a spell with no numbers does is for the game master to tell.
    if spell and spell.about and not (any(spell.damage) or spell.inflicts or spell.cures):
        line += f". {spell.about}"
    return line


def _meal_words(event: events.Ate, context: EventContext) -> str:
    return _("eats {thing}", thing=thing_text(event.item, context))


def _training_words(event: events.Trained, context: EventContext) -> str:
    return _(
        "For the level: {purse} coins. Spent on teachers: {teachers}; on gear: {gear}.",
        purse=event.purse,
        teachers=event.teachers,
        gear=event.gear,
    )


def _check_words(event: events.Checked, context: EventContext) -> str:
    rules = context.library.el5
    tested = []
    if event.stat:
        tested.append(rules.name("stat", event.stat))
    if event.skill:
        tested.append(rules.name("skill", event.skill))
    check = _(
        "a check of {what}, need {need}", what=", ".join(tested), need=format_number(event.need)
    )
    if event.tries > 1:
        tally = _("Successes: {successes} of {count}", successes=event.successes, count=event.tries)
        return f"{check}. {tally}"
    outcome = _("success") if event.successes else _("failure")
    return f"{check}: {format_number(event.total)}, {outcome}"


def _rest_words(event: events.Rested, context: EventContext) -> str:
    line = _(
        "{pool}: {percent}% of the missing {missing} = {restored}",
        pool=context.library.el5.name("pool", event.pool),
        percent=max(event.percent.total, 0),
        missing=event.missing,
        restored=event.restored,
    )
    if len(event.percent.lines) > 1:
        line += f"; {sum_text(event.percent)}"
    return line


def _rest_entry(event: events.Rested, context: EventContext) -> str:
    return _("rests")


def _experience_words(event: events.Earned, context: EventContext) -> str:
    if event.deed is None:
        return ""
    rules = context.library.el5
    values = {"xp": format_signed(event.xp), "deed": rules.name("deed", event.deed)}
    if event.xp == event.given:
        return _("{xp} xp ({deed})", **values)
    return _(
        "{xp} xp ({deed}; {percent}% of {given} for the alignment “{alignment}”)",
        percent=format_number(event.percent),
        given=format_number(event.given),
        alignment=rules.name("alignment", event.alignment),
        **values,
    )


def _pool_raise_words(event: events.PoolRaised, context: EventContext) -> str:
    return f"{context.library.el5.name('pool', event.pool)}: [{event.face}]"


def _reroll_words(event: events.Rerolled, context: EventContext) -> str:
    return ngettext(
        "The characteristics were rerolled {n} time to meet the minimums.",
        "The characteristics were rerolled {n} times to meet the minimums.",
        event.times,
    )


def _money_roll_words(event: events.MoneyRolled, context: EventContext) -> str:
    total = coins_text(event.coins.total, context)
    return _("Money: {parts} = {coins}.", parts=sum_text(event.coins), coins=total)


def _pool_roll_words(event: events.PoolRolled, context: EventContext) -> str:
    name = context.library.el5.name("pool", event.pool)
    rolled, *modifiers = event.maximum.lines
    rolled = rolled._replace(label=f"[{event.face}] → {span_text(event.span)}")
    parts = sum_text(Sum((rolled, *modifiers)))
    return f"{name[:1].upper()}{name[1:]}: {parts} = {event.maximum.total}."


NARRATIONS: Narrations = {
    **days.NARRATIONS,
    Attacked: ATTACK_NARRATION,
    **ITEM_NARRATIONS,
    events.Rested: Narration(_rest_words, _rest_entry, json=event_json, is_told_by_changes=True),
    events.Ate: Narration(_meal_words, no_words, json=event_json, is_told_by_changes=True),
    events.Earned: Narration(_experience_words),
    events.PoolRaised: Narration(_pool_raise_words),
    events.Rerolled: Narration(_reroll_words),
    events.MoneyRolled: Narration(_money_roll_words, json=event_json),
    events.PoolRolled: Narration(_pool_roll_words, json=event_json),
    events.Trained: Narration(_training_words),
    events.Used: Narration(_use_words, json=event_json),
    events.CastSpell: Narration(_spell_words),
    events.Checked: Narration(_check_words),
    events.Afflicted: Narration(_affliction_words),
}
