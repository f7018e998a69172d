"""The stream that keeps every open page up to date."""

from flask import Blueprint, Response

from webui.room import room

blueprint = Blueprint("events", __name__)


@blueprint.get("/api/events")
def events() -> Response:
    return Response(room().broadcast.stream(), mimetype="text/event-stream")
