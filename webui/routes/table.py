"""The game, a typed position, and looking ahead."""

from flask import Blueprint, Response, abort

from checker.games import find_game, read_position
from webui.live.state import State
from webui.room import room
from webui.routes.bodies import field, settings, texts, topic
from webui.views import Json
from webui.views.board import board_view

blueprint = Blueprint("table", __name__, url_prefix="/api")


@blueprint.get("/table")
def table() -> Response:
    return topic("table")


@blueprint.post("/game")
def choose_game() -> Response:
    game = find_game(field("game", str), settings("house_rules"))
    room().table.change(lambda state, _: state.playing(game))
    return topic("table")


@blueprint.post("/position")
def type_position() -> Response:
    text, chosen = field("text", str), room().table.state.game
    game, position = read_position(text, chosen.name)
    room().camera.switch("off")
    room().table.change(lambda *_: State(game, "typed", position))
    return topic("table")


@blueprint.post("/preview")
def preview() -> Json:
    """The board as it would be after some moves. Nothing changes."""
    line = texts("line")
    state, appraisal = room().table.now
    position = appraisal.position
    if position is None:
        abort(409, "There is no table yet.")
    for move in line:
        position = state.game.apply(position, move)
    return board_view(state.game.board(position))
