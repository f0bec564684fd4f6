"""The language that kubik speaks, and the gettext functions that every text goes through."""

import gettext
import locale
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

LANGUAGES = ("en", "ru")

_language = ContextVar("language", default="en")


@contextmanager
def use_language(code: str) -> Iterator[None]:
    """Sets the language of one run, and of no other thread or task in the process."""
    token = _language.set(code)
    try:
        yield
    finally:
        _language.reset(token)


def language() -> str:
    """Returns the code of the language of this run."""
    return _language.get()


@cache
def _load_catalogue(code: str) -> gettext.NullTranslations:
    # Importing pathlib would add several milliseconds to every roll.
    folder = os.path.join(os.path.dirname(__file__), "..", "locale")  # noqa: PTH118, PTH120
    return gettext.translation("kubik", folder, [code], fallback=True)


def preferred_language() -> str:
    """Returns the language that the environment asks for.

    That is `KUBIK_LANG`, else the first of `LANGUAGE` that kubik speaks, else the locale's, and
    English in place of any that kubik does not speak.
    """
    setting = os.environ.get("KUBIK_LANG") or _find_listed_language() or _read_locale()
    code = setting[:2].lower()
    return code if code in LANGUAGES else "en"


def _find_listed_language() -> str:
    """Returns the first language of the list `LANGUAGE` that kubik speaks, or an empty text."""
    for entry in os.environ.get("LANGUAGE", "").split(":"):
        code = entry[:2].lower()
        if code in LANGUAGES:
            return code
    return ""


def _read_locale() -> str:
    """Returns the name of the locale for messages, or an empty text."""
    for variable in ("LC_ALL", "LC_MESSAGES", "LANG"):
        if os.environ.get(variable):
            return os.environ[variable]
    if sys.platform == "win32":
        name, _encoding = locale.getlocale()
        return name or ""
    return ""


def _(message: str, /, **values: object) -> str:
    """Returns the translation of `message`, with `{name}` placeholders filled from `values`."""
    text = _load_catalogue(language()).gettext(message) if message else ""
    return text.format(**values) if values else text


def ngettext(singular: str, plural: str, n: int, /, **values: object) -> str:
    """Returns the translation in the plural form for `n`, which also fills `{n}`."""
    text = _load_catalogue(language()).ngettext(singular, plural, abs(n))
    return text.format(n=n, **values)


def pgettext(context: str, message: str, /) -> str:
    """Returns the translation of a word that means different things in different places."""
    return _load_catalogue(language()).pgettext(context, message)


def N_(message: str) -> str:
    """Marks a text for the catalogue; whoever shows it translates it."""
    return message


def format_thousands(number: int) -> str:
    """Returns a number with its thousands set apart as the language does it."""
    separator = "\N{NO-BREAK SPACE}" if language() == "ru" else ","
    return f"{number:,}".replace(",", separator)
