"""The program's entry point."""

import gc
import sys

# As in errors.py, which is not loaded yet where this is needed.
_INTERRUPTED = 130
_ALLOCATIONS_BETWEEN_COLLECTIONS = 200_000


def _is_plain_roll(words: list[str]) -> bool:
    return words[:1] == ["roll"] and not any(word.startswith("--") for word in words)


def main() -> None:
    # Nearly all that a run allocates is code and tables, which are never garbage. Collecting
    # seldom, and not on the way out, saves a good part of a short command's time.
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    try:
        if _is_plain_roll(sys.argv[1:]):
            from kubik.commands.plain_roll import run_plain_roll

            sys.exit(run_plain_roll(sys.argv[2:]))
        from kubik.commands.app import app

        app()
    except KeyboardInterrupt:
        raise SystemExit(_INTERRUPTED) from None
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()
