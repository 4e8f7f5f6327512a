def ids(matches):
    return [match["id"] for match in matches]


def test_the_nearest_deadline_comes_first_and_pages_lose_nothing(ada, ben, nobody, clock):
    def create(account, seconds=None, **settings):
        clock.shift(1)
        return account.create(clock=seconds and {"move_seconds": seconds}, **settings)

    untimed, day = create(ada), create(ada, 86400)
    waiting = create(ada, 60, seats=["me", "link"])
    hour, twin = create(ada, 3600), create(ada, 3599)
    public, _ = create(ben, 600, visibility="public"), create(ben, 60, visibility="private")
    ended = ada.do(create(ada, 60), "resign")
    mine = [*sorted(ids([hour, twin])), *ids([day, ended, waiting, untimed])]
    for limit in (1, 2, 3, 50):
        assert ids(ada.all(f"/matches?order=deadline&mine=true&limit={limit}")) == mine
        assert ids(ada.all(f"/matches?order=deadline&limit={limit}")) == [public["id"], *mine]
    assert ids(nobody.all("/matches?order=deadline")) == [public["id"]]
    assert ids(ada.all("/matches?order=deadline&my_turn=true")) == [*mine[:3], untimed["id"]]
