from games.engine.chance import SeededChance, commitment


def test_draws_follow_the_documented_example():
    chance, pile = SeededChance("example", 0), [0, 1, 2, 3]
    assert [pile.pop(chance.pick("order", len(pile))) for _ in range(4)] == [3, 1, 0, 2]


def test_each_pile_counts_its_own_draws():
    alone, mixed = SeededChance("example", 3), SeededChance("example", 3)
    assert not mixed.drew
    mixed.pick("other", 1000)
    assert mixed.drew
    assert alone.pick("grid", 10**9) == mixed.pick("grid", 10**9)


def test_the_commitment_is_the_seeds_sha_256():
    assert commitment("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
