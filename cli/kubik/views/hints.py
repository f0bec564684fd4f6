"""Hints that name a command, which a shell and the prompt spell differently."""

from collections.abc import Callable

from kubik.core.advice import Advice

# Returns advice as it can be followed where the command was typed: `Session.word_advice`.
WordAdvice = Callable[[Advice], str]
