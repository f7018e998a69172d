"""The QR code that pairs a phone."""

import io

import segno
from flask import Blueprint, Response, abort, request

from webui.room import room
from webui.serving.pairing import BROWSER_WARNING

blueprint = Blueprint("pairing", __name__)


def _links() -> list[str]:
    pairing = room().pairing
    port = int(request.environ["SERVER_PORT"])
    return [pairing.link(address, port) for address in pairing.addresses] if pairing else []


@blueprint.app_context_processor
def for_templates() -> dict[str, object]:
    return {"pairing_links": _links(), "browser_warning": BROWSER_WARNING}


@blueprint.get("/api/pairing/<int:number>")
def qr_code(number: int) -> Response:
    links = _links()
    if number >= len(links):
        abort(404, "There is no such address. To pair a phone, start Kibitzer with --lan.")
    drawing = io.BytesIO()
    segno.make_qr(links[number]).save(drawing, kind="svg", scale=6, light="white")
    return Response(drawing.getvalue(), mimetype="image/svg+xml")
