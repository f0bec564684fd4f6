"""The kinds of value that Enchanted Land's cards and tables share."""

from typing import Annotated, Literal

from kubik.core.fields import Between, Count, IdOf, Separated, Signed

STATS = (
    "strength",
    "dexterity",
    "accuracy",
    "endurance",
    "speed",
    "constitution",
    "mind",
    "wisdom",
    "logic",
    "intellect",
    "charisma",
    "luck",
)

# The rulebook's order of armour classes, and the characteristic that improves each.
Reach = Literal["melee", "ranged", "magic"]
REACHES: tuple[Reach, ...] = ("melee", "ranged", "magic")
DEFENCE_STATS = ("dexterity", "speed", "logic")

Aim = Literal["enemy", "friend", "self"]
Row = Literal["front", "back"]
Tactics = Literal["weakest", "toughest", "casters", "revenge", "random"]

POOLS = ("life", "crystals", "character")
ItemKind = Literal["melee", "ranged", "armor", "gear", "food"]
WEAPON_KINDS: tuple[Reach, ...] = ("melee", "ranged")
# The kinds of item that are neither arms nor armour.
SUNDRY_KINDS = ("gear", "food")
HAND_SLOT = "hand"
# A slot may be any word; these are the shop's, in Russian.
RUSSIAN_SLOTS = {"голова": "head", "тело": "body", "спина": "back", "рука": HAND_SLOT}

StatId = Annotated[str, IdOf("stat")]
RaceId = Annotated[str, IdOf("race")]
RoleId = Annotated[str, IdOf("role")]
AlignmentId = Annotated[str, IdOf("alignment")]
SkillId = Annotated[str, IdOf("skill")]
StatusId = Annotated[str, IdOf("status")]
ConditionId = Annotated[str, IdOf("condition")]
Percent = Annotated[int, Between(0, 100)]
TitleId = Annotated[str, IdOf("title")]

Small = Annotated[int, Between(0, 10_000)]
Triple = Annotated[tuple[Signed, Signed, Signed], Separated(r"\s*[,/;]\s*|\s+")]
Span = Annotated[tuple[Count, Count], Separated(r"\s*(?:[-–—,…]|\.\.)\s*", ascending=True)]
