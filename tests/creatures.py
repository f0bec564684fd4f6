"""Cards for the tests of combat, and ways to read a battle's JSON."""

from tests.support import hero_card, write

SCHOOLS = ("fire-magic", "air-magic", "water-magic", "light-magic", "necromancy", "demonology")
CLAW = 'name = "claw", damage = [1, 1]'


def write_monster(name, life, *attacks, time_factor=500, traits=""):
    """Writes a monster that is hit on a roll of 3, has 20 crystals, and is worth 60 experience.

    Each attack is the inside of an inline table, and `traits` are more lines of `[monster]`.
    """
    tables = ", ".join(f"{{ {attack} }}" for attack in attacks or [CLAW])
    write(
        f"{name}.toml",
        f'game = "el5"\nname = "{name}"\nlife = {life}\ncrystals = 20\nattacks = [{tables}]\n'
        f"[monster]\narmor_class = [14, 14, 14]\ntime_factor = {time_factor}\nreward = 60\n"
        f"{traits}\n",
    )


def write_idler(name, life=100, traits=""):
    """Writes a monster whose first turn comes in round 500."""
    write_monster(name, life, time_factor=1, traits=traits)


def write_caster(name, *spells):
    """Writes a mage with 100 life, 50 crystals and a unit in the school of each spell."""
    skills = "[skills]\n" + "".join(f"{school} = 1\n" for school in SCHOOLS)
    hero_card(name, role="mage", top=f"spells = {list(spells)}", more=skills)


def by_fighter(battle, key):
    """One key of every fighter, by their names."""
    return {each["name"]: each[key] for each in battle["fighters"]}


def list_events(result, kind):
    return [event for event in result["events"] if event["type"] == kind]
