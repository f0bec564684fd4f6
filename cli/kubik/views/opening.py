"""What `kubik play` opens with: the day, the place, the open quests and the last evening."""

from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.el5.items.money import format_sum
from kubik.queries.evenings import split_evenings
from kubik.queries.recap import make_recap
from kubik.storage.files import CAMPAIGN
from kubik.storage.files.campaign import Quest
from kubik.views.fitting import COLUMNS, HANG, count_rows, cut_text, fit_list, fit_text
from kubik.views.plain import show_wrapped
from kubik.views.recap_words import list_gist
from kubik.workspace.workspace import Workspace

# The prompt's greeting makes a fifth.
_ROWS = 4
_STANDING_ROWS = 2
_LONGEST_PLACE = 50


def show_opening(work: Workspace) -> None:
    """Shows where the campaign stands. A file that cannot be read gets a warning, and no more."""
    standing = ""
    gist = ""
    try:
        standing = _format_standing(work)
    except KubikError as error:
        work.warn(error)
    try:
        gist = _format_gist(work, _ROWS - count_rows(standing))
    except KubikError as error:
        work.warn(error)
    if standing:
        show_wrapped((standing, "bold"), hang=HANG)
    if gist:
        show_wrapped(gist, hang=HANG)


def _format_standing(work: Workspace) -> str:
    if not work.has_file(CAMPAIGN) and not work.has_party():
        return ""
    campaign = work.load(CAMPAIGN)
    line = _("Day {n}", n=campaign.day)
    if campaign.place:
        line += f" · {cut_text(campaign.place, _LONGEST_PLACE)}"
    quests = [_format_quest(quest, work) for quest in campaign.quests if quest.status == "open"]
    if not quests:
        return line
    label = _("quests: ") if len(quests) > 1 else _("quest: ")
    return fit_list(f"{line} · {label}", quests, _STANDING_ROWS, joint="; ", end="")


def _format_quest(quest: Quest, work: Workspace) -> str:
    if not quest.coins:
        return quest.name
    return f"{quest.name}, {format_sum(quest.coins, work.library.el5)}"


def _format_gist(work: Workspace, rows: int) -> str:
    """Returns the last evening in a sentence, and its last note, which has a row kept for it."""
    recap = make_recap(split_evenings(work.read_journal()))
    if recap is None:
        return ""
    notes = recap.notes or recap.handwritten
    note = _("Note: {text}", text=notes[-1]) if notes else ""
    gist = list_gist(recap, work.library.el5)
    if not gist:
        return fit_text(_("Last time: ") + notes[-1], rows) if note else ""
    sentence = fit_list(_("Last time: "), gist, rows - 1 if note else rows)
    return fit_text(f"{sentence} {cut_text(note, rows * COLUMNS)}".rstrip(), rows)
