"""The network behind the interface of `Judge`, so that the plans of the other levels can use it."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from games.engine.piles import minus, plus
from games.ninjato.ai import features
from games.ninjato.ai.expert import encoding
from games.ninjato.ai.expert.encoding import Encoder, splice
from games.ninjato.ai.expert.network import Network
from games.ninjato.ai.features import Clock
from games.ninjato.ai.judge import Judge
from games.ninjato.components import Card, Clan, Effect
from games.ninjato.evolve.changes import put
from games.ninjato.payments import Treasures
from games.ninjato.state import State


class NetworkJudge(Judge):
    """Values whole states between turns."""

    def __init__(self, encoder: Encoder, network: Network) -> None:
        super().__init__(encoder.box, weights={}, rivalry=1)
        self.encoder = encoder
        self.network = network

    def leads(self, states: Sequence[State]) -> list[list[float]]:
        """By state and seat."""
        self.effort += 2 * len(states) * len(states[0].players)
        leads: list[list[float]] = self.network.leads([*map(self.encoder.position, states)]).T.tolist()
        return leads

    def value(self, state: State, seat: int) -> float:
        return self.leads([state])[0][seat]

    def prospect(self, state: State, seat: int) -> float:
        return self.value(state, seat)


class TurnJudge(NetworkJudge):
    """Values the ends of the active seat's turn that lie near one of them, the centre.

    A plan adds up what each part brings: the hand, the tiles, the treasures, an elite and each clan's
    honor. So each is put into the centre alone. `expect` asks the network about many in one call.
    """

    def __init__(self, judge: NetworkJudge, centre: State) -> None:
        super().__init__(judge.encoder, judge.network)
        self._centre = centre
        self._seat = centre.seat
        self._player = centre.players[centre.seat]
        self._position, markets = self.encoder.with_markets(centre)
        self._market = markets[centre.seat]
        self._at_centre = 0.0
        self._hand_gains: dict[tuple[Card, ...], float] = {}
        self._purse_gains: dict[Treasures, float] = {}
        self._clan_gains: dict[tuple[Clan, int], float] = {}
        self._tile_gains: dict[Effect, float] = {}
        self._elite_gain = 0.0

    def expect(
        self,
        hands: Iterable[tuple[Card, ...]] = (),
        purses: Iterable[Treasures] = (),
        clans: Iterable[tuple[Clan, int]] = (),
        fights: bool = False,
    ) -> None:
        """`fights` is whether tiles may be used and elites beaten."""
        hands = [hand for hand in hands if hand not in self._hand_gains]
        purses = [purse for purse in purses if purse not in self._purse_gains]
        clans = [clan for clan in clans if clan not in self._clan_gains]
        if not (hands or purses or clans or fights):
            return
        seat, centre, player, purse = self._seat, self._position, self._player, self.encoder.purse
        positions = [splice(centre, seat, "hand", encoding.hand(hand)) for hand in hands]
        positions += [splice(centre, seat, "purse", purse(each, self._market)) for each in purses]
        positions += [encoding.with_clan_honor(centre, clan, honor) for clan, honor in clans]
        ready = self.effects(player.ready)
        tiles = (
            [*dict.fromkeys(self.effects(player.ready + player.used))] if fights and player.shuriken else []
        )
        for tile in tiles:
            changed = minus(ready, tile) if tile in ready else plus(ready, tile)
            positions.append(splice(centre, seat, "ready", encoding.ready(changed)))
        elite = min(self.box.elites, default=None) if fights else None
        if elite:
            players = put(self._centre.players, seat, replace(player, elites=plus(player.elites, elite)))
            positions.append(self.encoder.position(replace(self._centre, players=players)))

        leads = self.network.leads([centre, *positions])[seat]
        self.effort += len(leads) // 2
        self._at_centre = float(leads[0])
        gains = iter((leads[1:] - leads[0]).tolist())
        self._hand_gains.update(zip(hands, gains, strict=False))
        self._purse_gains.update(zip(purses, gains, strict=False))
        self._clan_gains.update(zip(clans, gains, strict=False))
        for tile, gain in zip(tiles, gains, strict=False):
            # Noise could make a ready tile look like a burden, which the seat would then waste.
            self._tile_gains[tile] = max(0, -gain if tile in ready else gain)
        if elite:
            self._elite_gain = next(gains) - self.box.elites[elite].honor

    def value(self, state: State, seat: int) -> float:
        player, centre, elites = state.players[seat], self._player, self.box.elites
        value = self.hand(player.hand) + self.purse(player.treasures)
        value += self.ready(self.effects(player.ready)) - self.ready(self.effects(centre.ready))
        if player.elites != centre.elites:
            for sign, beaten in ((1, player.elites), (-1, centre.elites)):
                value += sign * (
                    len(beaten) * self._elite_gain + sum([elites[each].honor for each in beaten])
                )
        return value + self._at_centre

    def effects(self, tiles: tuple[str, ...]) -> tuple[Effect, ...]:
        return self.encoder.effects(tiles)

    def hand(self, cards: tuple[Card, ...], time: Clock | None = None) -> float:
        if cards not in self._hand_gains:
            self.expect(hands=[cards])
        return self._hand_gains[cards]

    def ready(self, effects: tuple[Effect, ...], time: Clock | None = None) -> float:
        total = 0.0
        if self._tile_gains:
            for effect in effects:
                total += self._tile_gains[effect]
        return total

    def purse(
        self, treasures: Treasures, market: features.Market | None = None, time: Clock | None = None
    ) -> float:
        if treasures not in self._purse_gains:
            self.expect(purses=[treasures])
        return self._purse_gains[treasures]

    def per_elite(self, estate: features.Estate, time: Clock) -> float:
        return self._elite_gain

    def clan(self, state: State, seat: int, clan: Clan, honor: int) -> float:
        if (clan, honor) not in self._clan_gains:
            self.expect(clans=[(clan, honor)])
        return self._clan_gains[clan, honor]
