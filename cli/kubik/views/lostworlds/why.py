"""`why`: a round in plain words, and what would have met each blow."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.padding import Padding

from kubik.core.i18n import _
from kubik.lostworlds.answers import Answer, find_safest_answers
from kubik.lostworlds.booklet import FREE, Booklet
from kubik.lostworlds.exchange import Blow
from kubik.lostworlds.fight import Fight
from kubik.lostworlds.referee import FightEvent, Round
from kubik.lostworlds.wording import instruction, state_text
from kubik.views.lostworlds.fight import arithmetic_text, list_side_effects, split_helm_text
from kubik.views.plain import paragraph
from kubik.views.terminal import format_blocks, make_text

_MOST_ANSWERS_SHOWN = 3


def why_text(played: Round, me: int) -> str:
    """Returns the round's blows by this fighter and at them; all its blows, if they stood aside."""
    blows = {(blow.striker, blow.victim): blow for blow in played.blows}
    pairs = [pair for pair in blows if pair[0] == me] or [(a, b) for a, b in blows if a < b]
    blocks: list[RenderableType] = []
    for first, second in pairs:
        given = blows[first, second]
        taken = blows[second, first]
        for blow, other in ((given, taken), (taken, given)):
            blocks.append(make_text((_word_meeting(played.before, blow, other), "bold")))
            sentences = [
                *_explain_pages(played.before, blow, other),
                *_explain_damage(played.before, blow),
                *_explain_aftermath(played, blow),
                *_explain_answers(played.before, blow),
            ]
            blocks.append(Padding(make_text(" ".join(sentences)), (0, 0, 0, 2), expand=False))
    return format_blocks(*blocks)


def show_last_answers(event: FightEvent) -> None:
    """Prints what would have met the blows of a fight's last round, when `why` cannot be typed."""
    if isinstance(event, Round):
        for blow in event.blows:
            for sentence in _explain_answers(event.before, blow):
                paragraph(sentence, "dim")


def _name_maneuver(booklet: Booklet, page: int) -> str:
    return f"{page} " + _("“{name}”", name=booklet.short_title(page))


def _word_meeting(fight: Fight, blow: Blow, other: Blow) -> str:
    striker = fight.fighters[blow.striker]
    victim = fight.fighters[blow.victim]
    return _(
        "{name} → {enemy}: {own} against {theirs}",
        name=striker.shown,
        enemy=victim.shown,
        own=_name_maneuver(striker.booklet, blow.maneuver),
        theirs=_name_maneuver(victim.booklet, other.maneuver),
    )


def _explain_pages(fight: Fight, blow: Blow, other: Blow) -> list[str]:
    """Returns how the striker came to the last picture. `other` is the blow the other way."""
    striker = fight.fighters[blow.striker]
    victim = fight.fighters[blow.victim]
    names = [victim.booklet.pictures[page].name for page in blow.pages]
    sentences = []
    if blow.chosen != blow.maneuver:
        chosen = _name_maneuver(striker.booklet, blow.chosen)
        sentences.append(_("At extended range it stands in for {chosen}.", chosen=chosen))
    sentences.append(
        _("This pair gives picture {page}, “{picture}”.", page=blow.pages[0], picture=names[0])
    )
    split = striker.booklet.pictures[other.page].splits_helm
    for page, name in zip(blow.pages[1:], names[1:], strict=True):
        if split and page == split.otherwise and not fight.vitals[blow.victim].helm:
            sentence = _("With no whole helm to split, it turns into {page}, “{picture}”.")
        else:
            sentence = _("But {name} is “{cause}”, which turns it into {page}, “{picture}”.")
        cause = striker.booklet.pictures[other.pages[0]].name
        sentences.append(sentence.format(name=striker.shown, cause=cause, page=page, picture=name))
    return sentences


def _explain_damage(fight: Fight, blow: Blow) -> list[str]:
    striker = fight.fighters[blow.striker]
    if blow.score is None:
        return [_("It has no score, so there is no hit.")]
    if blow.spared:
        return [_("It has a score, but the attack went to another opponent.")]
    if blow.splits_helm:
        return [_("It has a score, and {result}.", result=split_helm_text(fight, blow))]
    arithmetic = arithmetic_text(fight, blow)
    if not blow.damage:
        return [_("It has a score, but too low to hurt: {sum}.", sum=arithmetic)]
    sentences = [_("That is a hit for {damage}: {sum}.", damage=blow.damage, sum=arithmetic)]
    if blow.modifier.bonus:
        told = striker.booklet.orders[fight.stances[blow.striker, blow.victim].told]
        sentences.append(_("The bonus is from the round before: “{picture}”.", picture=told.name))
    if blow.modifier.height:
        own, theirs = striker.height, fight.fighters[blow.victim].height
        sentences.append(
            _("Height counts for this colour: {own} against {theirs}.", own=own, theirs=theirs)
        )
    for state in fight.states_affecting(blow):
        effect = state_text(striker.booklet, state)
        sentences.append(_("A state counts too — {state}.", state=effect))
    return sentences


def _explain_aftermath(played: Round, blow: Blow) -> list[str]:
    """Returns what the picture has left the victim with."""
    victim = played.before.fighters[blow.victim]
    effects = list_side_effects(played, blow.victim)
    sentences = [f"{victim.shown} — {'; '.join(effects)}."] if effects else []
    if (blow.victim, blow.striker) not in played.after.stances:
        return sentences
    limits = instruction(victim.booklet, blow.binds)
    if blow.binds == FREE:
        sentences.append(_("A redirect leaves {name} any close maneuver.", name=victim.shown))
    elif limits != _("no restrictions"):
        sentences.append(_("Next, for {name}: {limits}.", name=victim.shown, limits=limits))
    return sentences


def _explain_answers(fight: Fight, blow: Blow) -> list[str]:
    """Returns what the victim could have played against a blow that hurt."""
    if not blow.damage and not blow.splits_helm:
        return []
    victim = fight.fighters[blow.victim]
    answers = find_safest_answers(fight, blow.victim, blow.striker, blow.chosen)
    least = answers[0].taken
    moves = _list_answers(victim.booklet, answers[:_MOST_ANSWERS_SHOWN])
    if not least.damage and not least.splits_helm:
        return [_("{name} could have met it with {moves}.", name=victim.shown, moves=moves)]
    if least.damage < blow.damage:
        sentence = _(
            "Nothing open to {name} avoids it, but {moves} would have taken only {damage}.",
            name=victim.shown,
            moves=moves,
            damage=least.damage,
        )
        return [sentence]
    return [_("Nothing open to {name} would have done better.", name=victim.shown)]


def _list_answers(booklet: Booklet, answers: Sequence[Answer]) -> str:
    texts = []
    for answer in answers:
        text = _name_maneuver(booklet, answer.page)
        if answer.given.damage:
            text += " " + _("(a hit for {damage})", damage=answer.given.damage)
        texts.append(text)
    return ", ".join(texts)
