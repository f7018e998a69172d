"""`kibitzer serve`: the page."""

import errno
import signal
import threading
import webbrowser
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import click
import segno

from vision.sources import SourceError, open_source
from webui.app import create_app
from webui.commands.decks import data_option
from webui.live.reader import Learns
from webui.room import Room
from webui.serving.lan import Lan, open_lan
from webui.serving.pairing import BROWSER_WARNING, Pairing
from webui.serving.server import Server

USUAL_PORT = 8052
_LOOPBACK = "127.0.0.1"


@click.command()
@click.option(
    "--port", type=click.IntRange(0, 65535), default=USUAL_PORT, show_default=True, help="0 takes any free one."
)
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
@data_option
@click.option("--source", metavar="SOURCE", help="A camera's number (0 is the first), a stream's URL or a video file.")
@click.option(
    "--lan", is_flag=True, help="Serve HTTPS to the local network, for a phone as the camera or a second screen."
)
def serve(port: int, no_browser: bool, data: Path, source: str | None, lan: bool) -> None:
    """Serve the page and open it."""
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        network = _open_lan(data) if lan else None
        pairing = network.pairing if network else None
        try:
            frames = open_source(source, real_time=True) if source is not None else None
        except SourceError as error:
            raise click.ClickException(f"--source: {error}") from error
        room = stack.enter_context(closing(Room(_load_reader, frames, data, pairing)))
        server = _listen(room, port, network)
        stack.callback(server.stop)
        stack.callback(room.broadcast.close)  # First, or the server would wait for the pages' streams.

        address = pairing.link(_LOOPBACK, server.port) if pairing else f"http://{_LOOPBACK}:{server.port}/"
        click.echo(f"Kibitzer is at {address} (Ctrl-C stops it)")
        if pairing:
            _invite_phone(pairing, server.port)
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        room.worker.warm()
        server.serve_until_interrupted()


def _load_reader() -> Learns:
    from vision.reader import Reader  # With ONNX Runtime, the slowest import.

    return Reader()


def _open_lan(data: Path) -> Lan:
    try:
        return open_lan(data)
    except OSError as error:
        cure = f"The certificate cannot be kept in {data} ({error.strerror}): name another folder with --data."
        raise click.ClickException(cure) from error


def _listen(room: Room, port: int, network: Lan | None) -> Server:
    try:
        return Server(
            create_app(room), "0.0.0.0" if network else _LOOPBACK, port, network.certificate if network else None
        )
    except OSError as error:
        cause = (
            "is busy, perhaps with another Kibitzer"
            if error.errno == errno.EADDRINUSE
            else f"cannot be used ({error.strerror})"
        )
        other = USUAL_PORT + 1 if port == USUAL_PORT else USUAL_PORT
        raise click.ClickException(f"Port {port} {cause}: choose another, as in `kibitzer --port {other}`.") from error


def _invite_phone(pairing: Pairing, port: int) -> None:
    links = [pairing.link(address, port) for address in pairing.addresses]
    if not links:
        click.echo("This computer is on no network: join the phone's Wi-Fi and start again.")
        return
    click.echo("On a phone on the same network, scan this code, which the page also shows under Phone:")
    segno.make_qr(links[0]).terminal(compact=True)
    click.echo("\n".join(links))
    click.echo(BROWSER_WARNING)
