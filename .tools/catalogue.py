"""Brings the message catalogues up to date with the source; with --check, only says what is stale.

Run it after changing any text, translate what it reports in kubik.po, and run it again.
"""

import io
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, Message, mofile, pofile
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir

SOURCE = Path(__file__).resolve().parent.parent / "cli" / "kubik"


def updated(old: Catalog) -> Catalog:
    """The source's messages, with the translations that `old` has for them."""
    new = Catalog(
        old.locale, header_comment=old.header_comment, fuzzy=False, charset="utf-8", project="kubik",
        version="", msgid_bugs_address="", last_translator="The kubik developers",
        language_team="The kubik developers", creation_date=old.creation_date,
        revision_date=old.revision_date,
    )  # fmt: skip
    for _file, _line, id, _comments, context in extract_from_dir(SOURCE, keywords=DEFAULT_KEYWORDS):
        known = old.get(id, context)
        blank = "" if isinstance(id, str) else ("",) * new.num_plurals
        new.add(id, known.string if known and not known.fuzzy else blank, context=context)
    return new


def _forms(text: object) -> list[str]:
    return [str(form) for form in text] if isinstance(text, tuple | list) else [str(text or "")]


def faults(message: Message) -> Iterator[str]:
    english = _forms(message.id)[-1]
    for form in _forms(message.string):
        if not form:
            yield f"untranslated: {english}"
        elif set(re.findall(r"{\w+}", form)) != set(re.findall(r"{\w+}", english)):
            yield f"other placeholders: {english}"


def main() -> int:
    problems = []
    for po in SOURCE.glob("locale/*/LC_MESSAGES/kubik.po"):
        catalogue = updated(pofile.read_po(io.BytesIO(po.read_bytes()), po.parts[-3]))
        text, compiled = io.BytesIO(), io.BytesIO()
        pofile.write_po(text, catalogue, width=100, no_location=True)
        mofile.write_mo(compiled, catalogue)
        for path, content in ((po, text.getvalue()), (po.with_suffix(".mo"), compiled.getvalue())):
            # Babel stamps its version, which would make every upgrade look like a change.
            if path.exists() and _entries(path.read_bytes(), path) == _entries(content, path):
                continue
            if "--check" in sys.argv:
                problems.append(f"stale: {path.name}; run python .tools/catalogue.py")
            else:
                path.write_bytes(content)
        problems += [fault for message in catalogue if message.id for fault in faults(message)]
    print(*dict.fromkeys(problems), sep="\n", end="\n" * bool(problems))
    return bool(problems)


def _entries(content: bytes, path: Path) -> set[str]:
    read = pofile.read_po if path.suffix == ".po" else mofile.read_mo
    messages = read(io.BytesIO(content))
    return {repr((m.context, _forms(m.id), _forms(m.string), m.fuzzy)) for m in messages if m.id}


if __name__ == "__main__":
    sys.exit(main())
