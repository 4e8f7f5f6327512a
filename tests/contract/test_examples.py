"""The request bodies with which /docs is filled in."""

from django.db import transaction

from api.http.routes import PREFIX
from api.openapi.examples import EXAMPLE_GAMES, TO_FILL_IN
from api.openapi.openapi import document
from server.accounts.moderation import set_moderator
from tests.support import tournaments
from tests.support.accounts import cheap_passwords, client_for  # noqa: F401
from tests.support.client import Api
from tests.support.notices import google, mail_settings  # noqa: F401
from tests.support.receiver import dns  # noqa: F401

PREFILLED = {
    operation["operationId"]: (method.upper(), path.removeprefix(PREFIX), content.get("example"))
    for path, methods in document()["paths"].items()
    for method, operation in methods.items()
    for content in operation.get("requestBody", {}).get("content", {}).values()
}


def send(caller, operation, id=""):
    method, path, example = PREFILLED[operation]
    body = example.encode() if isinstance(example, str) else example
    response = caller.send(method, path.format(id=id, game=EXAMPLE_GAMES.get(operation)), body)
    assert response.status_code < 300, (operation, response.content)
    return response


def test_every_body_has_an_example():
    assert [operation for operation, (*_, example) in PREFILLED.items() if example is None] == []


def test_every_example_works_as_given(ben, google, mail_settings):  # noqa: F811
    ada = client_for(send(Api(), "createAccount").json())
    set_moderator(ada.id, True)
    match, cup = send(ada, "createMatch").json(), send(ada, "createTournament").json()
    moves = {"act": match, "undo": match, "joinTournament": cup, "leaveTournament": cup}
    for operation, target in moves.items():
        send(ada, operation, target["id"])
    between_rounds = tournaments.started(ada, ada, ben, format="swiss", rounds=2, round_start="manual")
    tournaments.play_out(between_rounds, ada, ben)
    ids = {
        "joinMatch": ben.create(seats=["me", "open"])["id"],
        "forkMatch": ada.do(ada.act(ada.create()), "resign")["id"],
        "startRound": between_rounds["id"],
        **dict.fromkeys(["removeEntrant", "readmitEntrant", "editTournament"], cup["id"]),
    }
    for operation in PREFILLED.keys() - {"createAccount", *moves, *TO_FILL_IN}:
        with transaction.atomic():
            send(ada, operation, ids.get(operation, match["id"]))
            transaction.set_rollback(True)
