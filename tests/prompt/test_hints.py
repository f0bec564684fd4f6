"""The hints under a command's output name a command that can be typed where they are read."""

import pytest

from tests.support import hero_card, monster


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "in_shell", "at_prompt"),
    [
        ("advance bo --xp 1000", "see kubik advance Bo", "see level Bo"),
        ("shop spells", "a level: kubik hero learn", "a level: learn"),
        ("shop spells", ": kubik shop spells fire", ": shop spells fire"),
        ("encounter bo --difficulty easy --from rat --seed 1", " kubik battle start ", " battle "),
    ],
)
def test_a_hint_is_worded_for_the_shell_or_the_prompt(kubik, command, in_shell, at_prompt):
    hero_card()
    assert in_shell in " ".join(kubik(command).split())
    said = " ".join(kubik.play(command).split())
    assert at_prompt in said
    assert in_shell not in said


def test_a_turn_after_the_last_blow_is_not_taken_for_the_wrong_layout(kubik):
    hero_card(), monster("Волк", 1, life=1)
    kubik("--lang ru battle start bo vs Волк")
    said = kubik.play("в 18 5", "в 8", code=1, flags="--lang ru")
    assert "Ошибка: Бой окончен" in said and "расклад" not in said


def test_a_word_that_is_no_role_gets_the_roles(kubik):
    said = kubik.play("new Sam elf cook", code=1)
    assert "Choose from: warrior," in said and "healer" in said and "hobbit" not in said
