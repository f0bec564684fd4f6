"""The program's entry point."""

import gc

# As in errors.py, which is not loaded yet where this is needed.
_INTERRUPTED = 130


def main() -> None:
    # Nearly all that a run allocates is code and tables, which are never garbage. Collecting
    # seldom, and not on the way out, saves a good part of a short command's time.
    gc.set_threshold(200_000)
    try:
        from kubik.commands.app import app

        app()
    except KeyboardInterrupt:
        raise SystemExit(_INTERRUPTED) from None
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()
