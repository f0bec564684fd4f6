"""The spells and techniques that can be learnt, skill by skill."""

from collections.abc import Mapping, Sequence

from kubik.core.advice import advise, suggest_command
from kubik.core.i18n import _
from kubik.el5.character.card import Hero
from kubik.el5.character.strikes import is_for_friends
from kubik.el5.progression.skills import can_learn_feat
from kubik.el5.rulebook import Rulebook, Spell, Technique
from kubik.views.el5.descriptions import amounts_text, list_traits
from kubik.views.el5.shop_entries import entry_json, show_descriptions
from kubik.views.hints import WordAdvice
from kubik.views.number_text import format_signed
from kubik.views.plain import paragraph, print_json, say
from kubik.views.terminal import make_table, show_blocks

Feat = Spell | Technique


def show_lessons(
    feats: Mapping[str, Feat],
    hero: Hero | None,
    rules: Rulebook,
    described: bool,
    as_json: bool,
    word_advice: WordAdvice,
) -> None:
    """Prints the spells and techniques; for a `hero`, only those that they could learn now."""
    if hero:
        feats = {id: feat for id, feat in feats.items() if can_learn_feat(hero, id, rules)}
    if as_json:
        print_json({"items": [entry_json(id, feat) for id, feat in feats.items()]})
        return
    spells = [feat for feat in feats.values() if isinstance(feat, Spell)]
    techniques = [feat for feat in feats.values() if isinstance(feat, Technique)]
    _show_by_skill(spells, [_("attack"), _("damage"), _("TF"), _("cost")], rules, described)
    _show_by_skill(techniques, [_("attack"), _("damage"), _("TF")], rules, described)
    if hero and not feats:
        paragraph(
            _("{name} has nothing of this kind to learn in their skills.", name=hero.shown_name)
        )
    fee_hint = advise(
        _("A teacher asks {fee} coins a level: {command}"),
        fee=rules.training.spell_fee,
        command=suggest_command("hero", "learn"),
    )
    paragraph(word_advice(fee_hint), "dim")
    if not described:
        command = suggest_command("shop", *_("spells fire").split())
        hint = advise(_("For the descriptions, name a skill: {command}"), command=command)
        paragraph(word_advice(hint), "dim")


def _show_by_skill(
    feats: Sequence[Feat], number_headers: list[str], rules: Rulebook, described: bool
) -> None:
    for skill in rules.skills:
        of_skill = [feat for feat in feats if feat.skill == skill]
        if not of_skill:
            continue
        headers = (rules.name("skill", skill), _("lvl"), *number_headers, "")
        rows = [_feat_row(feat, rules) for feat in of_skill]
        show_blocks(make_table(headers, rows, "<>" + ">" * len(number_headers)))
        if described:
            show_descriptions(of_skill)
        say()


def _feat_row(feat: Feat, rules: Rulebook) -> list[str]:
    if isinstance(feat, Technique):
        numbers = [format_signed(each) for each in (feat.attack, feat.damage, feat.time_factor)]
    else:
        for_friends = is_for_friends(feat)
        numbers = [
            "" if for_friends else format_signed(feat.attack),
            amounts_text(feat.damage, for_friends),
            str(feat.time_factor),
            str(feat.crystals),
        ]
    return [str(feat.name), str(feat.level), *numbers, ", ".join(list_traits(feat, rules))]
