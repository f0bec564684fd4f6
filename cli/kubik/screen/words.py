"""The page's own words. They come with the document, in the game master's language."""

from kubik.core.i18n import _, pgettext
from kubik.el5.rulebook import Rulebook


def list_page_words(rules: Rulebook) -> dict[str, str]:
    return {
        "title": _("Enchanted Land"),
        "table": pgettext("on the screen", "Table"),
        "party": pgettext("on the screen", "Party"),
        "foes": pgettext("on the screen", "Enemies"),
        "blows": _("Last blows"),
        "quests": pgettext("on the screen", "Quests"),
        "stash": pgettext("on the screen", "Stash"),
        "turn": pgettext("on the screen", "To act"),
        "own_turn": _("Your turn!"),
        "next": pgettext("on the screen", "Next"),
        "dead": pgettext("on a card", "dead"),
        "crystals": rules.name("pool", "crystals"),
        "pick_hero": _("Tap your hero for the sheet."),
        "no_party": _("The heroes are on their way."),
        "no_party_hint": _("They will appear here when the game master gathers the party."),
        "lost": _("No connection to the game master. Trying again…"),
        "moved": _("This address no longer works. Ask the game master for the new one."),
    }
