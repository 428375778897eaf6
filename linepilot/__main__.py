"""Where the `linepilot` command and `python -m linepilot` begin."""

import sys


def run() -> None:
    try:
        from linepilot.cli import main  # in here, as Ctrl-C can come while it loads

        main(prog_name="linepilot")
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    run()
