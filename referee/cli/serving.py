"""`serve` and `site`: the two ways of getting the app onto a phone."""

import io
from pathlib import Path

import click
import segno

from referee.cli.arguments import data_option
from referee.phone.site import write_site
from referee.store.exports import describe_damage
from referee.store.keys import new_keys
from referee.web import create_app, server
from referee.web.access.pairing import invitation, spaced


@click.command()
@click.option("--host", default=server.EVERYWHERE, show_default=True, help="The address to listen on.")
@click.option("--port", default=8108, show_default=True, type=click.IntRange(0, 65535))
@data_option
@click.option("--always-pair", is_flag=True, help="Make this computer pair too, as behind a proxy.")
@click.option("--new-code", is_flag=True, help="Renew the pairing code, which unpairs every device.")
def serve(host: str, port: int, data: Path, always_pair: bool, new_code: bool) -> None:
    """Serve the app on the home network."""
    with server.listen(host, port) as listener:
        port = listener.getsockname()[1]  # asking for port 0 lets the system choose
        folder = data.resolve()
        address, *others = server.addresses(host, port)
        app = create_app(folder, always_pair=always_pair, address=address)
        state = app.extensions["referee"]
        if new_code:
            state.keys = new_keys(folder, state.keys.secret)
        link = invitation(address, state.keys)
        click.echo("Rummy Referee is running. On a phone on the same Wi-Fi, scan this:\n")
        _print_qr_code(link)
        click.echo(f"\nOr open {address} and type the code {spaced(state.keys.code)}.")
        click.echo(f"The QR code's link: {link}")
        if others:
            click.echo(f"If that address fails, try {' or '.join(others)}.")
        if host == server.EVERYWHERE:
            click.echo(f"On this computer: http://localhost:{port}")
        click.echo(f"Games are kept in {folder}\nPress Ctrl+C to stop.")
        if warning := describe_damage(state.games):
            click.echo(warning, err=True)
        server.serve(app, listener)


def _print_qr_code(link: str) -> None:
    """Print it light on dark, so that it scans whatever the terminal's own colours are."""
    drawing = io.StringIO()
    segno.make_qr(link).terminal(drawing, compact=True, border=2)
    for line in drawing.getvalue().splitlines():
        click.secho(line, fg="bright_white", bg="black")


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--pyodide", "tarball", type=click.Path(path_type=Path), help="Pyodide's tarball, in place of npm."
)
def site(folder: Path, tarball: Path | None) -> None:
    """Write the phone edition into a folder, for any HTTPS host of static files."""
    write_site(folder, tarball, say=lambda text: click.echo(text, nl=False))
    click.echo(
        f"The phone edition is in {folder.resolve()}. Publish that folder over HTTPS, and open it on a phone."
    )
