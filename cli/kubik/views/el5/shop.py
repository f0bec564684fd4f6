"""The shop's wares, and the spells and techniques that can be learnt."""

from collections.abc import Iterable, Mapping
from typing import Any

from kubik.core.i18n import _
from kubik.el5.character.card import Hero
from kubik.el5.character.strikes import is_for_friends
from kubik.el5.items.fitting import Fit, FittingRoom
from kubik.el5.items.trade import shelf_of
from kubik.el5.progression.skills import knows
from kubik.el5.rulebook import Rulebook, Spell, Technique, Ware
from kubik.el5.terms import REACHES
from kubik.storage.tables.library import Library
from kubik.storage.toml.schema import dump
from kubik.views.el5.arithmetic import span_text
from kubik.views.el5.descriptions import (
    amounts_text,
    damage_text,
    powers_text,
    traits_text,
    triple_text,
)
from kubik.views.plain import Part, flow, number, paragraph, print_json, say, signed
from kubik.views.terminal import show, table

_WORN = ("weapons", "armor")
Feat = Spell | Technique


def _shelf_names() -> dict[str, str]:
    return {
        "weapons": _("weapons"), "armor": _("armour"), "potions": _("potions"),
        "books": _("books"), "gems": _("gems"), "gear": _("gear"), "food": _("food"),
    }  # fmt: skip


def _needs(ware: Ware, rules: Rulebook) -> str:
    needs = [rules.name("skill", ware.skill)] if ware.skill else []
    return ", ".join(needs + [_("two hands")] * ware.two_handed + powers_text(ware, rules))


def _show_numbers(title: str, wares: list[Ware], rules: Rulebook) -> None:
    is_armor = wares[0].kind == "armor"
    headers = [_("AC")] if is_armor else [_("attack"), _("damage")]
    rows = [
        [
            str(w.name),
            str(w.price),
            *([triple_text(w.armor)] if is_armor else [signed(w.attack), span_text(w.damage)]),
            number(w.time_factor),
            _needs(w, rules),
        ]
        for w in wares
    ]
    show(
        table((title, _("price"), *headers, _("TF"), _("skill")), rows, "<>>" + ">" * len(headers))
    )


def _fit_row(name: str, price: str, tried: Fit) -> list[Part]:
    change = round(100 * tried.worth) - 100
    worth = (f"{signed(change)}%" * bool(change), "green" if change > 0 else "red")
    if tried.objections or tried.strike.time.total <= 0:
        worth = (_("lacks the skill") if tried.objections else _("too heavy"), "dim")
    return [
        name,
        (price + "*" * (not tried.affordable), "" if tried.affordable else "dim"),
        triple_text(tried.armor_class),
        signed(tried.strike.attack.total),
        damage_text(tried.strike),
        number(tried.strike.time.total),
        worth,
    ]


def _show_fits(title: str, wares: Mapping[str, Ware], hero: Hero, rules: Rulebook) -> None:
    room = FittingRoom(hero, rules)
    rows = [_fit_row(_("now: {strike}", strike=room.now.strike.name), "", room.now)]
    rows += [_fit_row(str(w.name), str(w.price), room.fit(id)) for id, w in wares.items()]
    headers = (title, _("price"), _("AC"), _("attack"), _("damage"), _("TF"), _("in a fight"))
    show(table(headers, rows, "<>>>>>>"))


def _describe(entries: Iterable[Ware | Feat]) -> None:
    for entry in entries:
        if entry.about:
            flow(f"{entry.name}: ", (str(entry.about), "dim"), hang="  ")


def show_shop(
    wares: Mapping[str, Ware], rules: Rulebook, hero: Hero | None = None, described: bool = False
) -> None:
    for shelf, title in _shelf_names().items():
        if not (some := {id: w for id, w in wares.items() if shelf_of(w) == shelf}):
            continue
        if shelf in _WORN:
            if hero:
                _show_fits(title, some, hero, rules)
            else:
                _show_numbers(title, [*some.values()], rules)
            _describe(some.values() if described else ())
        elif described or shelf in ("potions", "books"):
            rows = (
                (str(w.name), str(w.price), _effect(powers_text(w, rules), w, described))
                for w in some.values()
            )
            show(table((title, _("price"), ""), rows, "<><"))
        else:
            priced = (
                f"{w.name} {w.price}".replace(" ", "\N{NO-BREAK SPACE}") for w in some.values()
            )
            paragraph(f"{title}: {', '.join(priced)}")
        say()
    if hero and any(shelf_of(ware) in _WORN for ware in wares.values()):
        purse = _("{name} has {coins} coins; * is dearer.", name=hero.shown_name, coins=hero.coins)
        paragraph(
            purse + " " + _("“In a fight” is the change in the damage dealt before falling."), "dim"
        )
    paragraph(_("Prices are in coins. Most numbers are house values: kubik rules show shop"), "dim")


def _effect(numbers: list[str], entry: Ware | Feat, described: bool) -> str:
    about = str(entry.about or "") * (described or not numbers)
    return ". ".join(filter(None, (", ".join(numbers), about)))


def _entry_json(id: str, entry: Ware | Feat) -> dict[str, Any]:
    return {
        "id": id,
        **dump(entry, whole=True),
        "name": str(entry.name),
        "about": str(entry.about or ""),
    }


def _fit_json(tried: Fit) -> dict[str, Any]:
    return {
        "armor_class": dict(zip(REACHES, tried.armor_class, strict=True)),
        "with": tried.strike.id,
        "attack": tried.strike.attack.total,
        "damage": tried.strike.damage_range,
        "time_factor": tried.strike.time.total,
        "worth": round(tried.worth, 2),
        "usable": not tried.objections and tried.strike.time.total > 0,
        "affordable": tried.affordable,
    }


def print_wares_json(wares: Mapping[str, Ware], hero: Hero | None, library: Library) -> None:
    sources: dict[object, dict[object, str]] = {}
    for value in library.tables.values("el5/shop"):
        sources.setdefault(value.place[0], {})[value.place[1]] = value.source
    items, room = [], FittingRoom(hero, library.el5) if hero else None
    for id, ware in wares.items():
        items.append({**_entry_json(id, ware), "shelf": shelf_of(ware), "sources": sources[id]})
        if room:
            is_worn = shelf_of(ware) in _WORN
            items[-1]["for"] = _fit_json(room.fit(id)) if is_worn else None
    print_json({"items": items})


def _feat_row(feat: Feat, rules: Rulebook) -> list[str]:
    if isinstance(feat, Technique):
        numbers = [*map(signed, (feat.attack, feat.damage, feat.time_factor))]
    else:
        friendly = is_for_friends(feat)
        numbers = [signed(feat.attack) * (not friendly), amounts_text(feat.damage, friendly)]
        numbers += [str(feat.time_factor), str(feat.crystals)]
    return [str(feat.name), str(feat.level), *numbers, ", ".join(traits_text(feat, rules))]


def tell_lessons(
    feats: Mapping[str, Feat], hero: Hero | None, rules: Rulebook, described: bool, as_json: bool
) -> None:
    """For a `hero`, only those that they could learn now."""
    if hero:
        feats = {
            id: f for id, f in feats.items() if hero.mastery(f.skill).units and not knows(hero, id)
        }
    if as_json:
        print_json({"items": [_entry_json(id, feat) for id, feat in feats.items()]})
        return
    for kind, cost in ((Spell, [_("cost")]), (Technique, [])):
        for skill in rules.skills:
            if some := [f for f in feats.values() if f.skill == skill and isinstance(f, kind)]:
                headers = (
                    rules.name("skill", skill),
                    _("lvl"),
                    _("attack"),
                    _("damage"),
                    _("TF"),
                    *cost,
                    "",
                )
                show(table(headers, (_feat_row(f, rules) for f in some), "<>>>>" + ">" * len(cost)))
                _describe(some if described else ())
                say()
    if hero and not feats:
        paragraph(
            _("{name} has nothing of this kind to learn in their skills.", name=hero.shown_name)
        )
    fee = _("A teacher asks {fee} coins a level: kubik hero learn", fee=rules.training.spell_fee)
    paragraph(fee, "dim")
    if not described:
        paragraph(_("For the descriptions, name a skill: kubik shop spells fire"), "dim")
