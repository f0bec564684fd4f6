"""The cases of Russian names and nouns, made from the nominative. All words here are folded.

A word's gender is not known, so it gets the forms of every declension that its ending allows.
These forms serve to recognise what is typed, and are never shown.
"""

import re
from functools import lru_cache

_VOWELS = "аеиоуыэюя"
_HUSHING = "жшщч"
_VELAR = "гкх"
_RUSSIAN_WORD = re.compile("[а-я']{2,}")
_LONGEST_ENDING = 4
_ONLY_ADJECTIVES = ("ый", "ский", "цкий", "ская", "цкая")

# Words whose last vowel goes in the other cases, where no suffix says so: Павел, but Карел.
_LOSING_VOWEL = """
    павел пес орел осел козел дятел бобер котел пепел ветер костер шатер ковер хребет овес узел
    рот лоб сон мох ров шов угол чехол хохол посол огонь уголь коготь ноготь локоть лапоть
    ломоть деготь пень день стебель кашель церковь ложь рожь вошь
""".split()  # noqa: SIM905 (as a list it would take a line for each word)
_IRREGULAR_STEMS = {
    "лев": "льв",
    "лед": "льд",
    "заяц": "зайц",
    "воробей": "воробь",
    "соловей": "соловь",
    "муравей": "муравь",
    "репей": "репь",
    "ручей": "ручь",
    "улей": "уль",
    "мать": "матер",
    "дочь": "дочер",
    "пламя": "пламен",
    "знамя": "знамен",
    "племя": "племен",
    "имя": "имен",
}
_NOMINATIVE_ENDINGS = ("", "а", "я", "о", "е", "ь", "й", "ый", "ий", "ой", "ая", "яя", "ое")


def _attach(stem: str, endings: str) -> set[str]:
    return {stem + ending for ending in endings.split()}


def _list_stems(word: str) -> list[str]:
    """Returns what the endings of a word in a consonant, `ь` or `й` are joined to."""
    if word in _IRREGULAR_STEMS:
        return [_IRREGULAR_STEMS[word]]
    stem = word.removesuffix("ь").removesuffix("й")
    if word in _LOSING_VOWEL:
        return [stem[:-2] + stem[-1]]
    # These suffixes mostly lose the vowel, but not always: Волчок and Игрок, Камень and Олень.
    if len(word) < 4 or not word.endswith(("ок", "ек", "ец", "ень")):
        return [stem]
    head, vowel, last = stem[:-2], stem[-2], stem[-1]
    if head[-1] in _VOWELS:
        return [stem, f"{head}й{last}"]
    if vowel == "е" and (head[-1] == "л" or (last == "к" and head[-1] not in _HUSHING)):
        return [stem, f"{head}ь{last}"]
    return [stem, head + last]


def _decline_adjective(word: str) -> set[str]:
    """Returns the singular cases that the word has if it is an adjective."""
    stem, ending = word[:-2], word[-2:]
    if len(stem) < 2:
        return set()
    if ending in ("ый", "ой", "ое"):
        if stem[-1] in _VELAR + _HUSHING:
            return _attach(stem, "ого ому им ом")
        return _attach(stem, "его ему ым ем" if stem[-1] == "ц" else "ого ому ым ом")
    if ending in ("ий", "ее"):
        if stem[-1] in _VELAR:
            return _attach(stem, "ого ому им ом")
        possessive = _attach(stem, "ьего ьему ьим ьем")
        if stem[-1] in _HUSHING + "нр":
            return possessive | _attach(stem, "его ему им ем")
        return possessive
    if ending == "ая":
        return _attach(stem, "ой ою ей ею ую" if stem[-1] in _HUSHING + "ц" else "ой ою ую")
    if ending == "яя":
        return _attach(stem, "ей ею юю")
    return set()


def _decline_like_feminine(stem: str) -> set[str]:
    """Returns the singular cases of a noun in `-а`."""
    genitive = "и" if stem[-1] in _VELAR + _HUSHING else "ы"
    forms = _attach(stem, f"{genitive} е у ой ою")
    if stem[-1] in _HUSHING + "ц":
        forms |= _attach(stem, "ей ею")
    return forms


def _decline_like_masculine(stem: str) -> set[str]:
    """Returns the singular cases of a noun in a hard consonant."""
    forms = _attach(stem, "а у ом е")
    if stem[-1] in _HUSHING + "ц":
        forms.add(f"{stem}ем")
    if stem.endswith(("ов", "ев", "ин", "ын")):
        forms.add(f"{stem}ым")
    return forms


def _decline_noun(word: str) -> set[str]:
    """Returns the singular cases that the word has if it is a noun."""
    stem, last = word[:-1], word[-1]
    if word.endswith(_ONLY_ADJECTIVES):
        return set()
    if last == "а":
        return _decline_like_feminine(stem)
    if last == "я":
        if word in _IRREGULAR_STEMS:
            return _attach(_IRREGULAR_STEMS[word], "и ем")
        return _attach(stem, "и е ю ей ею")
    if last == "о":
        return _decline_like_masculine(stem) | _decline_like_feminine(stem)
    if last == "е":
        if stem[-1] in _HUSHING + "ц":
            return _attach(stem, "а у ем")
        return _attach(stem, "я ю ем и" if stem[-1] == "и" else "я ю ем")
    if last in _VOWELS:
        return set()
    forms = {f"{word}ю"} if last == "ь" else set()
    for each in _list_stems(word):
        if last == "ь" and each[-1] in _HUSHING:
            forms.add(f"{each}и")
        elif last == "ь":
            forms |= _attach(each, "я ю ем е и ью")
        elif last == "й":
            forms |= _attach(each, "я ю ем е и" if word.endswith("ий") else "я ю ем е")
        else:
            forms |= _decline_like_masculine(each)
    return forms


def _list_plurals(word: str) -> set[str]:
    """Returns the cases of the plural, generously: a thing is not mistaken for a person by them."""
    if word[-1] in _VOWELS:
        stems = [_IRREGULAR_STEMS.get(word, word[:-1])]
        forms = _list_bare_genitives(stems[0])
    else:
        stems = _list_stems(word)
        forms = set()
    for stem in stems:
        forms |= _attach(stem, "ы и ов ев ей ам ям ами ями ах ях")
    if _decline_adjective(word) or word.endswith(("ые", "ие")):
        forms |= _attach(word[:-2], "ые ие ых их ым им ыми ими")
    return forms


def _list_bare_genitives(stem: str) -> set[str]:
    """Returns the genitive plurals with no ending: стрел, змей, копий, фляжек, верёвок."""
    if stem[-1] in _VOWELS:
        return {f"{stem}й"}
    if stem[-1] == "ь":
        return _attach(stem[:-1], "ий ей")
    forms = {stem, f"{stem}ь"}
    if len(stem) > 2 and stem[-2] not in _VOWELS:
        head = stem[:-1].rstrip("ьй")
        forms |= _attach(head, f"о{stem[-1]} е{stem[-1]} е{stem[-1]}ь")
    return forms


@lru_cache(4096)
def list_word_forms(nominative: str, with_plural: bool = False) -> frozenset[str]:
    """Returns the word and its other cases. One that is not Russian has only itself."""
    forms = {nominative}
    if _RUSSIAN_WORD.fullmatch(nominative):
        forms |= _decline_noun(nominative) | _decline_adjective(nominative)
        if with_plural:
            forms |= _list_plurals(nominative)
    return frozenset(forms)


def list_related_forms(word: str) -> frozenset[str]:
    """Returns all the forms of whatever the word may be a case of, for a search."""
    forms = set(list_word_forms(word, True))
    for guess in _guess_nominatives(word):
        if word in list_word_forms(guess, True):
            forms |= list_word_forms(guess, True)
    return frozenset(forms)


def _guess_nominatives(word: str) -> set[str]:
    """Returns words among which are all the nominatives that this one is a case of."""
    guesses = {*_LOSING_VOWEL, *_IRREGULAR_STEMS}
    for length in range(max(1, len(word) - _LONGEST_ENDING), len(word) + 1):
        stem = word[:length]
        guesses |= {stem + ending for ending in _NOMINATIVE_ENDINGS}
        head, last = stem[:-1].rstrip("ьй"), stem[-1]
        guesses |= _attach(head, f"о{last} е{last} е{last}ь")
    return guesses
