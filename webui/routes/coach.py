"""Asking the coach. The answers come as news, each better than the last."""

from flask import Blueprint, Response, abort

from webui.room import room
from webui.routes.bodies import field, topic

blueprint = Blueprint("coach", __name__, url_prefix="/api")


@blueprint.get("/coach")
def answer() -> Response:
    return topic("coach")


@blueprint.post("/coach")
def ask() -> Response:
    match field("ask", str):
        case "hint" | "outlook" as asked:
            room().coach.ask(asked)
        case "nothing":
            room().coach.hush()
        case _:
            abort(400, "`ask` must be hint, outlook or nothing.")
    return topic("coach")


@blueprint.get("/review")
def review() -> Response:
    return topic("review")


@blueprint.post("/review")
def start_review() -> Response:
    game_id = field("game", int)
    room().coach.review(game_id, room().logbook.store.load(game_id))
    return topic("review")


@blueprint.post("/review/stop")
def stop_review() -> Response:
    room().coach.stop_review()
    return topic("review")
