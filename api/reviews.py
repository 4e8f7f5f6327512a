"""Reviews of ended matches."""

from rest_framework.request import Request
from rest_framework.response import Response

from api.http.endpoint import Endpoint
from api.http.operation import Operation
from api.http.routes import Route
from api.matches.inputs import Viewpoint
from server.accounts.rates import Policy
from server.results.reviews import asking, choices
from server.results.reviews.asking import MatchReview


class Review(Endpoint):
    @Operation("getReview", {200: MatchReview}, query=Viewpoint, cost="replay")
    def get(self, request: Request, id: str, query: Viewpoint) -> Response:
        """Read the review of an ended match, once somebody has asked for it.

        Reading that of a demo match asks for it.
        """
        return Response(asking.read(id, query.reader(request)))

    @Operation(
        "requestReview",
        {200: MatchReview},
        "read",
        query=Viewpoint,
        cost="replay",
        per_account=[Policy("reviews", 60, 60)],
    )
    def post(self, request: Request, id: str, query: Viewpoint) -> Response:
        """Ask for the review of an ended match, then read it until it is `done`.

        It is made once for each version of the engine, so asking again does no harm.
        """
        return Response(asking.ask(id, query.reader(request)))


class Decision(Endpoint):
    @Operation("getReviewedDecision", {200: choices.ReviewedDecision}, query=Viewpoint, cost="replay")
    def get(self, request: Request, id: str, version: str, query: Viewpoint) -> Response:
        """Read every action that was legal at a reviewed move, with its value and grade.

        `version` is the move's own. The review must be `done`, and by today's engine.
        """
        return Response(choices.at(id, query.reader(request), version))


ROUTES = [Route("/matches/{id}/review", Review), Route("/matches/{id}/review/moves/{version}", Decision)]
