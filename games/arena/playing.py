"""One game of a series, decided and shown by the code that a server uses."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from time import perf_counter, process_time
from typing import Any, cast

import msgspec
from msgspec.structs import asdict

from games.ai.turn import choose, situation
from games.arena.bots import COMMAND, Bot, BotFault, Cause
from games.catalog import GAMES
from games.engine.chance import commitment
from games.engine.editions import STANDARD, Edition, bundled
from games.engine.errors import Invalid
from games.engine.game import LEVELS, Level
from games.engine.strict import convert, parse_json
from games.record import leaving, moves, seating
from games.record.clock import Clock
from games.record.draft import Draft
from games.record.events import Created
from games.record.export import Log, export
from games.record.moments import Moment
from games.record.names import Person
from games.record.ruleset import Ruleset, ruleset_of
from games.record.settings import Place
from games.record.views import EventView, Lens, Reader
from games.refusal import Refusal
from games.review.luck import summed_luck
from games.review.played import played_in

ALL_PLAYERS = ("random", *LEVELS)
"""Those who need no bot."""


@dataclass(frozen=True)
class Series:
    """What any process needs to play any one of the games."""

    game: str
    players: Sequence[str]
    options: dict[str, Any]
    seed: str
    edition: Mapping[str, Any] | None = None
    """Checked card data, if not the standard edition's."""
    move_seconds: int = 10
    luck: bool = True
    exports: bool = False
    history: bool = False
    """Whether a bot is handed the match's `events`."""

    def ruleset(self) -> Ruleset:
        game = GAMES[self.game]
        edition = bundled(game)[STANDARD] if self.edition is None else Edition.stored(game, self.edition)
        return ruleset_of(edition, game.rules_version)


@dataclass(frozen=True)
class Failure:
    """The decision by which a bot lost a game. `version` is that of the match it was given."""

    player: str
    game: int
    seed: str
    seat: int
    move: int
    version: int
    cause: Cause
    detail: str


@dataclass(frozen=True)
class Performance:
    """How one player did in one game. A game in which a bot failed has no scores, and no luck."""

    rank: int
    win: float
    score: int | None
    luck: float = 0.0
    seconds: Sequence[float] = ()
    failed: bool = False


@dataclass(frozen=True)
class GameReport:
    number: int
    performances: Sequence[Performance]
    """In the order of the series' players."""
    failures: Sequence[Failure]
    export: bytes | None


class Table:
    """Plays a series' games one after another, with one process for each bot. `close` ends those."""

    def __init__(self, series: Series) -> None:
        self.series = series
        self.ruleset = series.ruleset()
        self.bots = {n: Bot(name) for n, name in enumerate(series.players) if name not in ALL_PLAYERS}

    def play(self, number: int) -> GameReport:
        for bot in self.bots.values():
            bot.start()
        return _Game(self, number).play()

    def close(self) -> None:
        for bot in self.bots.values():
            bot.stop()


class _Game:
    def __init__(self, table: Table, number: int) -> None:
        self._series, self._ruleset, self._bots = table.series, table.ruleset, table.bots
        self._number = number
        self._seed = f"{self._series.seed}-{number}"
        count = len(self._series.players)
        self._player_at = [(seat + number) % count for seat in range(count)]
        self._seconds: list[list[float]] = [[] for _ in range(count)]
        self._failures: list[Failure] = []
        self._shown_events: list[list[EventView]] = [[] for _ in range(count)]
        self._draft = Draft.new(commitment(self._seed)[:20], self._settings(), self._ruleset, _now())

    def play(self) -> GameReport:
        draft = self._draft
        seating.start_if_full(draft)
        while (seat := draft.match.to_act) is not None:
            if draft.match.decider and self._player_at[seat] in self._bots:
                self._ask_bot(seat)
            else:
                self._ask_ai(seat)
        by_seat = self._performances()
        log = Log(draft.match, draft.events, self._people)
        return GameReport(
            number=self._number,
            performances=[by_seat[self._player_at.index(player)] for player in range(len(by_seat))],
            failures=self._failures,
            export=msgspec.json.encode(export(self._ruleset, [log])) if self._series.exports else None,
        )

    @cached_property
    def _people(self) -> dict[str, Person]:
        return {_account(n): Person(name, "bot") for n, name in enumerate(self._series.players)}

    def _settings(self) -> Created:
        ruleset, names = self._ruleset, self._series.players
        return Created(
            game=ruleset.game.id,
            edition=ruleset.edition.id,
            edition_hash=ruleset.edition.hash,
            rules_version=ruleset.version,
            options=self._series.options,
            places=tuple(
                Place(level=cast(Level, names[n])) if names[n] in LEVELS else Place(_account(n))
                for n in self._player_at
            ),
            clock=Clock(self._series.move_seconds, on_timeout="forfeit"),
            visibility="unlisted",
            rated=False,
            seed=self._seed,
            seed_chosen=False,
            origin="created",
            creator=None,
        )

    def _ask_ai(self, seat: int) -> None:
        """For a level, for the stand-in of a bot that has failed, or for `random`."""
        draft, ruleset = self._draft, self._ruleset
        position, level = draft.match.playing(), draft.match.ai_level

        def facts() -> list[Any]:
            return [fact for event in draft.events for fact in event.facts]

        known = situation(ruleset.rules, position.state, facts, self._seed, position.moves + 1)
        started = process_time()
        action = choose(ruleset.game, level, known) if level else known.rng.choice(known.legal)
        if len(known.legal) > 1 and draft.match.seats[seat].status == "playing":
            self._seconds[seat].append(process_time() - started)
        self._tick()
        moves.act(draft, action, "ai" if level else "player")

    def _ask_bot(self, seat: int) -> None:
        draft, player = self._draft, self._player_at[seat]
        bot, match, account = self._bots[player], draft.match, _account(player)
        lens = Lens(match, self._ruleset, self._people, Reader(account))
        shown = lens.match(match, draft.moment, draft.moment.at)
        fields = {name: value for name, value in asdict(shown).items() if value is not msgspec.UNSET}
        if self._series.history:
            fields["events"] = events = self._shown_events[seat]
            events += map(lens.event, draft.events[len(events) :])
        line = msgspec.json.encode(fields) + b"\n"
        started = perf_counter()
        try:
            answer = bot.ask(line, self._series.move_seconds)
            if len(shown.legal_actions) > 1:
                self._seconds[seat].append(perf_counter() - started)
            self._tick()
            self._act(answer, bot)
        except BotFault as fault:
            if fault.cause != "raised":
                # It may be busy still, or have more lines to come, which the next game must not read.
                bot.stop()
            where = (self._number, self._seed, seat, match.playing().moves + 1, match.version)
            self._failures.append(Failure(bot.name, *where, fault.cause, fault.detail))
            self._tick()
            leaving.resign(draft, account)

    def _act(self, answer: bytes, bot: Bot) -> None:
        try:
            action = convert(parse_json(answer), self._ruleset.game.action_type)
        except Invalid as fault:
            advice = " Write anything else to standard error." * bot.name.startswith(COMMAND)
            said = answer[:200].decode(errors="replace")
            raise BotFault("illegal", f"It answered `{said}`, which is no action. {fault}{advice}") from None
        try:
            moves.act(self._draft, self._ruleset.rules.canonical(action), "player")
        except Refusal as refusal:
            raise BotFault("illegal", refusal.detail) from None

    def _tick(self) -> None:
        self._draft.moment = max(self._draft.moment, _now())

    def _performances(self) -> list[Performance]:
        draft, game = self._draft, self._ruleset.game
        seats, result = range(len(draft.match.seats)), draft.match.result
        failed = [failure.seat for failure in self._failures]
        # A match is aborted if a seat leaves before its first decision. Here that loses too.
        ranks = result.ranks if result else [len(seats) if seat in failed else 1 for seat in seats]
        winners = result.winners if result else [seat for seat in seats if seat not in failed]
        if failed and not game.competitive:
            winners = []
        scores = result.scores if result and not failed else None
        luck = [0.0] * len(seats)
        if scores and self._series.luck:
            luck = summed_luck(played_in(self._ruleset, draft.match, draft.events))
        # Rivals who tie share the win; a team wins as one.
        share = 1 / len(winners) if game.competitive and winners else 1.0
        return [
            Performance(
                rank=ranks[seat],
                win=share * (seat in winners),
                score=scores[seat] if scores else None,
                luck=luck[seat],
                seconds=self._seconds[seat],
                failed=seat in failed,
            )
            for seat in seats
        ]


def _account(player: int) -> str:
    return f"player-{player}"


def _now() -> Moment:
    return Moment(datetime.now(UTC))
