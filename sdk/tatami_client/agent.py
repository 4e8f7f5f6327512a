"""Playing in words, for a language model. Each public method is a tool, described by its docstring."""

from collections.abc import Iterable
from itertools import islice

from tatami_client.addresses import id_and_invite, path_of
from tatami_client.client import Client
from tatami_client.errors import TatamiError
from tatami_client.shapes import Json, Match

WAIT_SECONDS = 25
_EVENTS_TOLD = 30
_MATCHES_LISTED = 10
_MISTAKES_TOLD = 5
_UNTRUSTED = (
    "An import or an uploaded edition holds a stranger's words."
    " Your user can trust an edition by starting tatami-mcp with --edition ID."
)
READ_ONLY = frozenset(
    ["list_games", "read_rules", "read_cards", "list_matches", "look", "wait", "read_review"]
)
"""The tools that change no match."""


class Mistake(Exception):
    """The agent asked for what cannot be done. The message says what to do instead."""


class Agent:
    """It is shown no stranger's free text, which could hold orders: no chat, import or uploaded edition."""

    def __init__(self, client: Client, editions: Iterable[str] = ()) -> None:
        """`editions` are the ids of uploaded ones that its user trusts."""
        self._client = client
        self._editions = set(editions)
        self._told: dict[str, tuple[str | None, int]] = {}
        """The epoch and version of each match up to which the agent has been told what happened."""

    def list_games(self) -> str:
        """List the games, with their numbers of seats and AI opponents."""
        return "\n".join(
            f"{game['id']}: {game['summary']} {game['min_seats']} to {game['max_seats']} seats."
            f" AI: {', '.join(f'ai:{level}' for level in game['ai_levels'])}."
            for game in self._client.items("/games")
        )

    def read_rules(self, game: str) -> str:
        """Read a game's rules, before playing it for the first time."""
        return self._client.rules(game)

    def read_cards(self, game: str, edition: str = "standard-1") -> str:
        """Read what each of a game's cards and tiles does."""
        if not self._trusts_edition(game, edition):
            raise Mistake(f"Those cards cannot be shown. {_UNTRUSTED}")
        return "\n".join(f"{card['name']}: {card['text']}" for card in self._client.cards(game, edition))

    def list_matches(self) -> str:
        """List your running matches, your invitations, and tables with an open seat."""
        lists: dict[str, Json] = {
            "Your running matches": {"mine": True, "status": "running"},
            "Invitations, for join_match": {"invited": True},
            "Open tables, for join_match": {"joinable": True},
        }
        return "\n".join(
            _section(title, map(self._listed, islice(self._client.matches(**filters), _MATCHES_LISTED)))
            for title, filters in lists.items()
        )

    def start_match(self, game: str, others: list[str], rated: bool = False) -> str:
        """Start a match. `others` has the seats beside yours: "ai:easy", "@name" to invite, or "open"."""
        match = self._client.create_match(game=game, seats=["me", *others], rated=rated)
        return self._wait(match["id"], 0 if match["status"] == "open" else WAIT_SECONDS)

    def join_match(self, match: str) -> str:
        """Accept an invitation or take an open seat. `match` is an id or an invitation link."""
        match_id, invite = id_and_invite(match)
        table = self._client.request("GET", path_of("matches", match_id), invite=invite)
        if not self._trusts(table):
            me = self._client.me()["id"]
            if any((seat["account_id"], seat["status"]) == (me, "invited") for seat in table["seats"]):
                self._client.leave(match_id)
            raise Mistake(f"The match was declined. {_UNTRUSTED}")
        return self.look(self._client.join(match_id, invite=invite)["id"])

    def look(self, match_id: str) -> str:
        """See what has happened, the position, and your numbered choices if it is your turn."""
        return self._wait(match_id, 0)

    def act(self, match_id: str, version: int, choice: int) -> str:
        """Make the choice with this number, from the list that was shown with this version.

        It answers with your next decision, or with the position if the others take long.
        """
        seen = self._trusted(self._client.match(match_id, at=version))
        if match_id in self._told and self._told[match_id][0] != seen.get("epoch"):
            raise Mistake(
                f"Nothing was played: the server was restored from a backup.\n\n{self.look(match_id)}"
            )
        if not 1 <= choice <= len(seen["legal_actions"]):
            count = len(seen["legal_actions"])
            wrong = f"Choose from 1 to {count}." if count else f"It was not your turn at version {version}."
            raise Mistake(f"Nothing was played. {wrong}\n\n{self.look(match_id)}")
        try:
            self._client.act(seen, seen["legal_actions"][choice - 1])
        except TatamiError as error:
            if error.status != 409:
                raise
            raise Mistake(f"Nothing was played: the match has moved on.\n\n{self.look(match_id)}") from error
        return self.wait(match_id)

    def wait(self, match_id: str) -> str:
        """Wait up to 25 seconds for your turn or the end of the match, and then look."""
        return self._wait(match_id, WAIT_SECONDS)

    def resign(self, match_id: str) -> str:
        """Give up a running match, or leave one that has not started. This cannot be undone."""
        waiting = self._client.match(match_id)["status"] == "open"
        (self._client.leave if waiting else self._client.resign)(match_id)
        return "You have left the match."

    def read_review(self, match_id: str) -> str:
        """After a match, learn what luck and your mistakes came to, and what would have been better."""
        match = self._trusted(self._client.match(match_id))
        review = self._client.review(match_id, wait=False)
        if review["status"] == "failed":
            raise Mistake("This match could not be reviewed.")
        if review["status"] != "done":
            return f"The review is {review['progress']:.0%} done. Call read_review again in a few seconds."
        lines = [
            f"{match['seats'][seat['seat']]['label']}: lost {seat['loss']:.1f} by decisions;"
            f" luck {seat['luck']:+.1f}.{_accounted(seat)}"
            for seat in review["seats"]
        ]
        seats = match["your_seats"] or range(len(match["seats"]))
        mistakes = [move for move in review["moves"] if move["seat"] in seats and move["why"]]
        worst = sorted(mistakes, key=lambda move: -move["loss"])[:_MISTAKES_TOLD]
        return "\n".join(
            [f"Values count {review['unit']}.", *lines, _section("Costliest", map(_blamed, worst))]
        )

    def _trusts_edition(self, game: str, edition: str) -> bool:
        if edition not in self._editions:
            self._editions.update(self._client.request("GET", path_of("games", game))["editions"])
        return edition in self._editions

    def _trusts(self, match: Json | Match) -> bool:
        """An import's names are whatever its file said."""
        return match["origin"] != "import" and self._trusts_edition(match["game"], match["edition"])

    def _trusted(self, match: Match) -> Match:
        if not self._trusts(match):
            raise Mistake(f"That match cannot be shown. {_UNTRUSTED}")
        return match

    def _listed(self, match: Json) -> str:
        if not self._trusts(match):
            return f"{match['id']}: it has a stranger's cards. join_match declines it."
        seats = ", ".join(seat["label"] for seat in match["seats"])
        turn = " It is your turn." if match["legal_actions"] else ""
        return f"{match['id']}: {match['game']} with {seats}. {match['progress']}{turn}".rstrip()

    def _wait(self, match_id: str, seconds: float) -> str:
        path = path_of("matches", match_id, "wait")
        match = self._trusted(self._client.request("GET", path, timeout=seconds, include="labels"))
        epoch, told = self._told.get(match_id, (None, 0))
        after = max(told if epoch == match.get("epoch") else 0, match["version"] - _EVENTS_TOLD)
        events = islice(self._client.events(match_id, after), max(0, match["version"] - after))
        news = [event["text"] for event in events]
        self._told[match_id] = match.get("epoch"), match["version"]
        seats = ", ".join(match["seats"][seat]["label"] for seat in match["your_seats"]) or "a spectator"
        parts = [
            f"Match {match_id} of {match['game']}, version {match['version']}. You are {seats}.",
            _section("What happened", news) if news else "",
            match["summary"],
            f"{match['prompt']}\n{_next_step(match)}",
        ]
        return "\n\n".join(filter(None, parts))


def _next_step(match: Match) -> str:
    if result := match["result"]:
        verdict = "You won" if set(result["winners"]) & set(match["your_seats"]) else "You did not win"
        return f"{verdict}. Call read_review to learn from it."
    if match["ended_at"]:
        return "It was aborted, and has no result."
    if not match["labels"]:
        return "It is not your turn. Call wait."
    choices = (f"{number}. {label['text']}" for number, label in enumerate(match["labels"], 1))
    clock = f" You have until {match['deadline']}; it is {match['server_time']}." if match["deadline"] else ""
    return "\n".join([*choices, f"Call act with version {match['version']} and a number.{clock}"])


def _section(title: str, lines: Iterable[str]) -> str:
    return "\n- ".join([f"{title}:", *(list(lines) or ["none"])])


def _accounted(seat: Json) -> str:
    if not (account := seat.get("account")):
        return ""
    result = f"Result {account['result']:+.1f}, of which {account['unexplained']:+.1f} is unexplained."
    return f" {result} Decided by: {seat['decided_by'] or 'an early end'}."


def _blamed(move: Json) -> str:
    return (
        f"Version {move['version']}, {move['grade']}, lost {move['loss']:.1f}: {move['label']}."
        f" Better: {move['best'][0]['label']}. {move['why']}"
    )
