"""The game in progress: its start and end, tapped moves, and what to do about a broken rule."""

from dataclasses import replace
from typing import cast, get_args

from flask import Blueprint, Response, abort

from checker.errors import CheckerError
from webui.live.appraisal import Appraisal
from webui.live.corrections import find_place
from webui.live.state import State, Telling
from webui.logbook.logbook import Word
from webui.logbook.words import move_tapped
from webui.room import room
from webui.routes.bodies import body, field, topic

blueprint = Blueprint("log", __name__, url_prefix="/api/log")


@blueprint.post("/start")
def start() -> Response:
    room().table.turn(room().logbook.begun)
    return topic("table")


@blueprint.post("/end")
def end() -> Response:
    room().table.turn(lambda state, _: room().logbook.ended(state))
    return topic("table")


@blueprint.post("/save")
def save() -> Response:
    room().table.turn(lambda state, _: room().logbook.caught_up(state))
    return topic("table")


@blueprint.post("/again")
def start_again() -> Response:
    logbook = room().logbook
    room().table.change(lambda state, _: logbook.told(state, lambda sitting: sitting.start_from_sight(state.in_view)))
    return topic("table")


@blueprint.post("/moves")
def play() -> Response:
    regardless = "regardless" in body() and field("regardless", bool)

    def played(state: State, appraisal: Appraisal) -> State:
        if "move" in body():
            move = field("move", str)
        else:
            source, target = (find_place(appraisal, field(name, str)) for name in ("source", "target"))
            move = move_tapped(state.game, appraisal.position, source, field("depth", int), target)
        return _moved(state, lambda sitting: sitting.tracker.play(move, sitting.now, regardless))

    room().table.change(played)
    return topic("table")


@blueprint.post("/take-back")
def take_back() -> Response:
    room().table.change(lambda state, _: _moved(state, lambda sitting: sitting.tracker.take_back(sitting.now)))
    return topic("table")


@blueprint.post("/alarm")
def answer_alarm() -> Response:
    choice, logbook = field("choice", str), room().logbook
    if choice not in ("put-back", "carry-on", "never-made"):
        abort(400, "`choice` must be put-back, carry-on or never-made.")

    def answered(state: State, _: Appraisal) -> State:
        # The camera may have seen the card go back already, and a second take-back would undo a good move.
        if not (state.progress and state.progress.alarm):
            raise CheckerError("No rule break is waiting for an answer.")
        if choice == "put-back":
            return _moved(state, lambda sitting: sitting.tracker.take_back(sitting.now))
        if choice == "carry-on":
            return logbook.told(state, lambda sitting: sitting.tracker.carry_on(sitting.now))
        return logbook.told(state, lambda sitting: sitting.tracker.dismiss(sitting.now))

    room().table.change(answered)
    return topic("table")


@blueprint.post("/telling")
def choose_telling() -> Response:
    telling = field("telling", str)
    if telling not in get_args(Telling):
        abort(400, "`telling` must be referee, nudge or move.")
    room().table.throughout(lambda state: replace(state, telling=cast(Telling, telling)))
    return topic("table")


def _moved(state: State, word: Word) -> State:
    """A photograph no longer shows the table once she has moved by hand."""
    return room().logbook.told(state if state.origin == "camera" else replace(state, scene=None, sighting=None), word)
