"""What the players may see of the campaign: the day, open quests, the stash and the reading."""

from typing import Any

from kubik.core.i18n import _
from kubik.el5.character.card import Item, item_name
from kubik.el5.items.money import format_sum
from kubik.el5.items.picking import stack_items
from kubik.el5.rulebook import Rulebook
from kubik.storage.files.campaign import Campaign, Quest
from kubik.views.number_text import add_count


def describe_campaign(campaign: Campaign, rules: Rulebook) -> dict[str, Any]:
    stash = campaign.stash
    open_quests = [quest for quest in campaign.quests if quest.status == "open"]
    return {
        "day": _("Day {n}", n=campaign.day),
        "quests": [_describe_quest(quest, rules) for quest in open_quests],
        "stash": {
            "coins": format_sum(stash.coins, rules) if stash.coins else None,
            "things": [_name_stack(item, rules) for item in stack_items(stash.items, rules)],
        },
        "read_aloud": [line for line in campaign.adventure.read_aloud.splitlines() if line.strip()],
    }


def _describe_quest(quest: Quest, rules: Rulebook) -> dict[str, Any]:
    return {"name": quest.name, "reward": format_sum(quest.coins, rules) if quest.coins else None}


def _name_stack(item: Item, rules: Rulebook) -> str:
    return add_count(item_name(item, rules), item.count)
