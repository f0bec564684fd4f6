"""Regular expressions for the strings and comments of TOML, from which longer ones are built.

Whatever looks for a sign in TOML must match these too, to pass over a sign that stands inside one.
They need `re.DOTALL`.
"""

import re

BASIC_STRING = r'"(?:\\.|[^"\\\n])*"'
LITERAL_STRING = r"'[^'\n]*'"
# A string of several lines may end in one or two quotes of its own, before the closing three.
_LONG_BASIC_STRING = r'"""(?:\\.|[^\\])*?"{3,5}'
_LONG_LITERAL_STRING = r"'''.*?'{3,5}"
STRING = "|".join((_LONG_BASIC_STRING, _LONG_LITERAL_STRING, BASIC_STRING, LITERAL_STRING))
COMMENT = r"\#[^\n]*"

STRING_OR_COMMENT = re.compile(rf"{STRING}|(?P<comment>{COMMENT})", re.DOTALL)
