"""AI levels against each other, in the arena."""

from games.arena.playing import Series, Table


def contest(game, players, seed, games, **options):
    """For each game, every player's performance."""
    table = Table(Series(game, players, options, seed, luck=False))
    return [table.play(number).performances for number in range(games)]
