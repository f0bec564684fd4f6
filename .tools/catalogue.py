"""Brings the message catalogues up to date with the source; with --check, only says what is stale.

Run it after changing any text, translate what it reports in kubik.po, and run it again.
"""

import ast
import io
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, Message, mofile, pofile

SOURCE = Path(__file__).resolve().parent.parent / "cli" / "kubik"
# The examples of a command's help need no mark. Unlike a sentence, one has no full stop to end it.
EXAMPLE = r"kubik [^\n]*[^.]$"


def marked_texts() -> Iterator[tuple[str | None, str | tuple[str, str]]]:
    """Each context and message. Babel's own extractor misses a call inside another's arguments."""
    for path in sorted(SOURCE.rglob("*.py")):
        calls = [n for n in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(n, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            texts = [str(part.value) for part in call.args if isinstance(part, ast.Constant)]
            match getattr(call.func, "id", ""), texts:
                case "_" | "N_", [message]:
                    yield None, message
                case "ngettext", [singular, plural, *_count]:
                    yield None, (singular, plural)
                case "pgettext", [context, message]:
                    yield context, message
                case "command" | "About", _:
                    parts = (part for part in ast.walk(call) if isinstance(part, ast.Constant))
                    examples = (str(p.value) for p in parts if re.match(EXAMPLE, str(p.value)))
                    yield from ((None, example) for example in examples)


def update_catalogue(old: Catalog) -> Catalog:
    """Returns the source's messages, with the translations that `old` has for them."""
    new = Catalog(
        old.locale,
        header_comment=old.header_comment,
        project="kubik",
        version="0",
        msgid_bugs_address="none",
        last_translator="The kubik developers",
        language_team="The kubik developers",
        creation_date=old.creation_date,
        revision_date=old.revision_date,
        fuzzy=False,
    )
    for context, id in marked_texts():
        known = old.get(id, context)
        blank = "" if isinstance(id, str) else ("",) * new.num_plurals
        new.add(id, known.string if known and not known.fuzzy else blank, context=context)
    for message in new:
        message.flags.discard("python-format")  # A percent sign is only ever a percent sign.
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
        catalogue = update_catalogue(pofile.read_po(io.BytesIO(po.read_bytes()), po.parts[-3]))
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
    for problem in dict.fromkeys(problems):
        print(problem)
    return bool(problems)


def _entries(content: bytes, path: Path) -> set[str]:
    read = pofile.read_po if path.suffix == ".po" else mofile.read_mo
    messages = read(io.BytesIO(content))
    return {repr((m.context, _forms(m.id), _forms(m.string), m.fuzzy)) for m in messages if m.id}


if __name__ == "__main__":
    sys.exit(main())
