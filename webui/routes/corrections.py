"""Answers, corrections, facts, and taking them back."""

from flask import Blueprint, Response, abort
from werkzeug.exceptions import BadRequest

from checker.cards import Card
from checker.notation import parse_card
from checker.settlement import Answer, Question
from webui.live import corrections
from webui.live.appraisal import Appraisal
from webui.live.state import Stale, State
from webui.room import room
from webui.routes.bodies import body, field, settings, texts, topic
from webui.views.questions import SIDE_LABELS, SIDE_QUESTION, question_id

blueprint = Blueprint("corrections", __name__, url_prefix="/api")


@blueprint.post("/answer")
def answer() -> Response:
    asked = field("question", str)

    def answered(state: State, appraisal: Appraisal) -> State:
        if asked == SIDE_QUESTION:
            return state.seen_from(list(SIDE_LABELS)[_one_of(len(SIDE_LABELS))], state.corners)
        for question in appraisal.questions:
            if question_id(question) == asked:
                return corrections.answer(state, appraisal, question, _chosen(question))
        raise Stale

    room().table.change(answered)
    return topic("table")


@blueprint.post("/corrections")
def correct() -> Response:
    body()  # Read before the table is locked, so that a slow sender holds nobody up.
    room().table.change(_corrected)
    return topic("table")


@blueprint.post("/facts")
def give_facts() -> Response:
    facts = settings("facts")
    room().table.change(lambda state, appraisal: corrections.give_facts(state, appraisal, facts))
    return topic("table")


@blueprint.post("/undo")
def undo() -> Response:
    room().table.undo()
    return topic("table")


@blueprint.post("/redo")
def redo() -> Response:
    room().table.redo()
    return topic("table")


def _chosen(question: Question) -> Answer:
    if question.fact or "card" not in body():
        return question.answers[_one_of(len(question.answers))]
    card = _card()
    if not card.known:
        abort(400, "`card` must be a card that can be seen.")
    return Answer(card.name, card)


def _one_of(count: int) -> int:
    number = field("answer", int)
    if not 0 <= number < count:
        abort(400, f"`answer` must be from 0 to {count - 1}.")
    return number


def _corrected(state: State, appraisal: Appraisal) -> State:
    place = corrections.find_place(appraisal, field("place", str))
    if "seen" in body() and texts("seen") != list(map(str, place.cards)):
        raise Stale
    match field("action", str):
        case "change":
            return corrections.change(state, appraisal, place, field("depth", int), _card())
        case "add":
            return corrections.add(state, appraisal, place, field("depth", int), _card())
        case "remove":
            return corrections.remove(state, appraisal, place, field("depth", int))
        case "move":
            return corrections.move(state, appraisal, place, field("depth", int), field("to", str))
        case "face-down":
            return corrections.count_face_down(state, appraisal, place, field("count", int))
    raise BadRequest("`action` must be change, add, remove, move or face-down.")


def _card() -> Card:
    return parse_card(field("card", str))
