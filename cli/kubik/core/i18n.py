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
def speaking(code: str) -> Iterator[None]:
    """Sets the language of one run, and of no other thread or task in the process."""
    token = _language.set(code)
    try:
        yield
    finally:
        _language.reset(token)


def language() -> str:
    return _language.get()


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    # Importing pathlib would add several milliseconds to every roll.
    folder = os.path.join(os.path.dirname(__file__), "..", "locale")  # noqa: PTH118, PTH120
    return gettext.translation("kubik", folder, [code], fallback=True)


def preferred_language() -> str:
    """`KUBIK_LANG`, else the first of `LANGUAGE` that kubik speaks, else the locale or English."""
    wishes = (each[:2].lower() for each in os.environ.get("LANGUAGE", "").split(":"))
    if not os.environ.get("KUBIK_LANG") and (
        wish := next((w for w in wishes if w in LANGUAGES), "")
    ):
        return wish
    variables = ("KUBIK_LANG", "LC_ALL", "LC_MESSAGES", "LANG")
    setting = next((os.environ[name] for name in variables if os.environ.get(name)), "")
    if not setting and sys.platform == "win32":
        setting = locale.getlocale()[0] or ""
    code = setting[:2].lower()
    return code if code in LANGUAGES else "en"


def _(message: str, /, **values: object) -> str:
    """The translation of `message`, with `{name}` placeholders filled from `values`."""
    text = _catalogue(language()).gettext(message) if message else ""
    return text.format(**values) if values else text


def ngettext(singular: str, plural: str, n: int, /, **values: object) -> str:
    """The translation in the plural form for `n`, which also fills the placeholder `{n}`."""
    return _catalogue(language()).ngettext(singular, plural, abs(n)).format(n=n, **values)


def pgettext(context: str, message: str, /) -> str:
    """The translation of a word that means different things in different places."""
    return _catalogue(language()).pgettext(context, message)


def N_(message: str) -> str:
    """Marks a text for the catalogue; whoever shows it translates it."""
    return message


def grouped(number: int) -> str:
    """A large number with its thousands set apart as the language does it."""
    return f"{number:,}".replace(",", "\N{NO-BREAK SPACE}" if language() == "ru" else ",")
