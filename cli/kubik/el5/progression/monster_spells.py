"""Teaching a monster a spell, which becomes one more of its attacks."""

from dataclasses import replace

from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.core.names import fold_name
from kubik.el5.character import pools
from kubik.el5.character.card import Attack, Monster
from kubik.el5.character.strikes import is_for_friends
from kubik.el5.rulebook import TRAITS, Rulebook, Spell


def teach_spell(monster: Monster, id: str, rules: Rulebook) -> Monster:
    """Returns the monster with the spell, and with crystals enough to cast it a few times."""
    spell = rules.spells[id]
    if any(fold_name(attack.name) == fold_name(spell.name.en) for attack in monster.attacks):
        cause = _("{name} knows {feat} already.", name=monster.shown_name, feat=spell.name)
        raise KubikError(cause)
    monster = replace(monster, attacks=(*monster.attacks, _make_attack(spell, monster)))
    crystals = pools.gauge(monster, "crystals", rules)
    lacking = spell.crystals * rules.training.monster_casts - crystals.maximum
    if lacking <= 0:
        return monster
    monster = pools.set_pool(monster, "crystals", maximum=crystals.maximum + lacking)
    if monster.crystals.current is None:
        return monster
    return pools.set_pool(monster, "crystals", current=crystals.current + lacking)


def _make_attack(spell: Spell, monster: Monster) -> Attack:
    """Returns the spell as an attack at the monster's own time factor.

    A monster has no skills, so its own attack stands for the skill in the spell's school.
    """
    aim = spell.aim
    attack = 0
    if not is_for_friends(spell):
        attack = spell.attack + _find_own_attack(monster)
    elif aim == "enemy":
        aim = "friend"
    return Attack(
        name=spell.name.en,
        name_ru=spell.name.ru,
        kind="magic",
        attack=attack,
        damage=spell.damage,
        crystals=spell.crystals,
        aim=aim,
        **{trait: getattr(spell, trait) for trait in TRAITS},
    )


def _find_own_attack(monster: Monster) -> int:
    """Returns the attack of its first strike at enemies, which no later lesson changes."""
    return next((each.attack for each in monster.attacks if each.aim == "enemy"), 0)
