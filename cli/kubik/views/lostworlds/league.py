"""A league: its events in words, and its standings as a table and as JSON."""

from typing import Any

from kubik.core.advice import advise, suggest_command
from kubik.core.i18n import _, pgettext
from kubik.lostworlds.league import LeagueBegan, LeagueStands, MeetingCounted, find_place
from kubik.storage.toml.dumping import dump
from kubik.views.hints import WordAdvice
from kubik.views.narration import EventContext, Narration, Narrations, no_words
from kubik.views.plain import Part, paragraph, say


def _beginning_words(event: LeagueBegan, context: EventContext) -> str:
    text = _("A league begins: {names}.", names=", ".join(event.names))
    if event.no_death:
        text += " " + _("Nobody dies in it.")
    return text


def _counting_words(event: MeetingCounted, context: EventContext) -> str:
    meeting = event.meeting
    names = {"first": event.shown[meeting.first], "second": event.shown[meeting.second]}
    if meeting.winner:
        text = _(
            "{first} against {second}: won by {name}.", name=event.shown[meeting.winner], **names
        )
    else:
        text = _("{first} against {second}: a draw.", **names)
    for name in event.spared:
        text += " " + _("{name} stays alive, by this league's rule.", name=event.shown[name])
    return text


def _counting_json(event: MeetingCounted, context: EventContext) -> dict[str, Any]:
    return {**dump(event.meeting, whole=True), "spared": event.spared}


def _standings_json(event: LeagueStands, context: EventContext) -> dict[str, Any]:
    now = event.open_rounds[0] if event.open_rounds else None
    return {
        "standings": [
            {
                **each._asdict(),
                "place": find_place(each, event.standings),
                "dead": each.name in event.dead,
            }
            for each in event.standings
        ],
        "round": now.number if now else None,
        "next": now.pairings if now else [],
        "sits_out": now.sits_out if now else None,
        "remaining": [pairing for each in event.open_rounds for pairing in each.pairings],
        "no_death": event.no_death,
    }


def show_standings(event: LeagueStands, word_advice: WordAdvice) -> None:
    from kubik.views.terminal import make_table, show_blocks

    rows: list[list[Part]] = []
    for each in event.standings:
        numbers = map(str, (each.played, each.wins, each.draws, each.losses))
        place = str(find_place(each, event.standings))
        remark = (_("dead"), "red") if each.name in event.dead else ""
        rows.append([place, event.shown[each.name], *numbers, (str(each.points), "bold"), remark])
    headers = (
        "",
        _("fighter"),
        pgettext("in a league", "played"),
        pgettext("in a league", "wins"),
        pgettext("in a league", "draws"),
        pgettext("in a league", "losses"),
        pgettext("in a league", "points"),
        "",
    )
    show_blocks(make_table(headers, rows, "><>>>>><"))
    if event.open_rounds:
        _show_next_round(event, word_advice)
        return
    leaders = [each for each in event.standings if find_place(each, event.standings) == 1]
    names = ", ".join(event.shown[each.name] for each in leaders)
    paragraph(_("The league is over. First place: {names}.", names=names), "bold")


def _show_next_round(event: LeagueStands, word_advice: WordAdvice) -> None:
    now = event.open_rounds[0]
    pairings = [
        _("{first} against {second}", first=event.shown[first], second=event.shown[second])
        for first, second in now.pairings
    ]
    text = _(
        "League round {n} of {count}: {pairings}.",
        n=now.number,
        count=event.round_count,
        pairings="; ".join(pairings),
    )
    if now.sits_out:
        text += " " + _("{name} sits out.", name=event.shown[now.sits_out])
    paragraph(text, hang="  ")
    say(word_advice(advise(_("To play: {command}"), command=suggest_command("league", "play"))))


LEAGUE_NARRATIONS: Narrations = {
    LeagueBegan: Narration(_beginning_words),
    MeetingCounted: Narration(_counting_words, json=_counting_json),
    # The command shows the table itself, after the changes to the cards.
    LeagueStands: Narration(no_words, json=_standings_json, heads_json=True),
}
