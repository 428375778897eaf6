"""`python -m linepilot`."""

from linepilot.cli import main

if __name__ == "__main__":
    main(prog_name="linepilot")
