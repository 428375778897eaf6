"""`linepilot serve`."""

from __future__ import annotations

import io
import secrets
import threading

import click

from linepilot.cli.terminal import prints_unicode, say, wants_colour, warn, writing


@click.command(
    short_help="Open a page for hints and corrections, here or on a phone.",
    epilog="""\b
Examples:
  linepilot serve          in this computer's browser
  linepilot serve --lan    also on a phone, by a QR code
""",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=0,
    metavar="N",
    help="The port to listen on.  [default: any free one]",
)
@click.option("--lan", is_flag=True, help="Let other devices on this network open the page.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def serve(port: int, lan: bool, no_browser: bool) -> None:
    """Serve a page that takes a screenshot, gives hints, and lets you correct a misread.

    The first line printed is its address. Pictures are never stored.
    """
    import webbrowser

    from linepilot.web import server

    hosts = server.network_addresses() if lan else [server.LOOPBACK]
    with server.listen(port, lan) as listener:
        token = secrets.token_urlsafe(16)
        address, *others = (f"http://{h}:{listener.getsockname()[1]}/{token}/" for h in hosts)
        say(address)
        if lan:
            _print_qr_code(address)
            warn("Scan the code with a phone on the same network. Nothing sent is encrypted.")
        for other in others:
            warn(f"If the phone cannot open it, try {other}")
        warn("Ctrl-C stops the server.")
        if not no_browser:  # in a thread, as some browsers return only when they are closed
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve_page(listener, token)


def _print_qr_code(address: str) -> None:
    import segno

    code = io.StringIO()
    segno.make_qr(address).terminal(code, compact=prints_unicode())
    with writing():
        for line in code.getvalue().splitlines():
            # The blocks are the code's light parts, so the terminal's own colours could invert it.
            styled = prints_unicode() and wants_colour()
            print(click.style(line, "bright_white", "black") if styled else line, flush=True)
