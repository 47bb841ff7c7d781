"""The pages in a Pico W's true heap and stack. `soak.py` does much more of the same."""

from host_tests.benchmark.memory import GAMES
from host_tests.emulator.soak import LEAST_FREE, Soaked


def test_a_phone_plays_and_mends_the_heaviest_games_on_a_pico_w(other_stock_image):
    other_stock_image("RPI_PICO_W")
    pico = Soaked(phones=1)
    [page] = pico.pages
    for game_line, *events in (GAMES["Dice Town"], GAMES["BANCE!"]):
        pico.start(game_line)
        for event in events:
            assert page.ask("enter", line=event) == {}
        assert page.news["remote"]["forms"]
        assert page.ask("forms", at=1, removed=1)["forms"]
        assert page.ask("enter", line=events[0], at=0, removed=1, sure=True, agreed=True) == {}
        assert pico.free_at_rest() > LEAST_FREE
    assert pico.troubles() == []


def test_a_download_of_many_games_and_a_mend_share_a_pico_w(other_stock_image):
    other_stock_image("RPI_PICO_W")
    matches = [*GAMES.values()] * 3 + [GAMES["BANCE!"]]
    pico = Soaked(*(line for match in matches for line in match), phones=1)
    [page] = pico.pages
    download = pico.open(pico.request("GET", "evening.txt"))
    for _ in range(2):
        pico.run(1.3)
        assert page.ask("forms", at=1, removed=1)["forms"]
    script = pico.finish(download).text.splitlines()
    assert [line.split()[1] for line in script if line.startswith("game ")] == [game.split()[1] for game, *_ in matches]
    assert (script[-1], download.aborted) == (matches[-1][-1], False)
    assert pico.troubles() == []


def test_a_phone_runs_the_largest_tournament_on_a_pico_w_after_a_download_was_left_half_way(other_stock_image):
    other_stock_image("RPI_PICO_W")
    pico = Soaked(phones=1)
    [page] = pico.pages
    download = pico.open(pico.request("GET", "evening.txt"))
    assert pico.run(5, until=lambda: download.received)
    download.asleep = True
    names = [f"Guest number{number}" for number in range(16)]
    assert page.ask("tournament", line="all-play-all bunny-oon goals=1 rounds=1", names=names) == {}
    assert page.ask("fixture", line=str(page.news["evening"]["tournament"]["up_next"]["tag"])) == {}
    assert page.ask("enter", line="goal A") == {}
    assert page.ask("drop-out", names=names[-1:]) == {}
    tournament = page.news["evening"]["tournament"]
    assert (tournament["table"][0]["won"], tournament["dropped"]) == (1, names[-1:])
    assert pico.troubles() == []
