"""The language that kubik speaks, and the gettext functions that every text goes through."""

import gettext
import locale
import os
import sys
from pathlib import Path

LANGUAGES = ("en", "ru")

_language = "en"
_catalogue: gettext.NullTranslations = gettext.NullTranslations()


def use_language(code: str) -> None:
    global _language, _catalogue
    _language = code
    _catalogue = gettext.translation(
        "kubik", Path(__file__).with_name("locale"), [code], fallback=True
    )


def language() -> str:
    return _language


def preferred_language() -> str:
    """`KUBIK_LANG`, else the locale; English for a language that kubik doesn't speak."""
    variables = ("KUBIK_LANG", "LC_ALL", "LC_MESSAGES", "LANG")
    setting = next((os.environ[name] for name in variables if os.environ.get(name)), "")
    if not setting and sys.platform == "win32":
        setting = locale.getlocale()[0] or ""
    code = setting[:2].lower()
    return code if code in LANGUAGES else "en"


def _(message: str, /, **values: object) -> str:
    """The translation of `message`, with `{name}` placeholders filled from `values`."""
    text = _catalogue.gettext(message) if message else ""
    return text.format(**values) if values else text


def ngettext(singular: str, plural: str, n: int, /, **values: object) -> str:
    """The translation in the plural form for `n`, which also fills the placeholder `{n}`."""
    return _catalogue.ngettext(singular, plural, abs(n)).format(n=n, **values)


def pgettext(context: str, message: str, /) -> str:
    """The translation of a word that means different things in different places."""
    return _catalogue.pgettext(context, message)


def N_(message: str) -> str:
    """Marks a text for the catalogue; whoever shows it translates it."""
    return message


def grouped(number: int) -> str:
    """A large number with its thousands set apart as the language does it."""
    return f"{number:,}".replace(",", "\N{NO-BREAK SPACE}" if _language == "ru" else ",")
