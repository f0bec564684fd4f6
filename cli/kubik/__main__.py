"""The program's entry point."""

import gc


def main() -> None:
    # Nearly all that a run allocates is code and tables, which are never garbage. Collecting
    # seldom, and not on the way out, saves a good part of a short command's time.
    gc.set_threshold(200_000)
    from kubik.commands.app import app

    try:
        app()
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()
