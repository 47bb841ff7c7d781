from firmware.input.buttons import GOALS, NAMES, OON, PENALTIES
from firmware.ui.amounts import Amount

LEFT_ARROW = "...#..../..#...../.######./..#...../...#...."
RIGHT_ARROW = "....#.../.....#../.######./.....#../....#..."


def start(party, name):
    party.main_menu("NEW GAME")
    party.press("oon")
    party.step_to(name, "goal_right")
    party.press("oon")


def test_table_tennis_starts_by_name_and_each_stamp_is_a_point_with_the_server_in_sight(party):
    start(party, "TABLE TENNIS")
    party.press("oon")
    party.settle()
    assert party.table.match.game_line == "game points players=2 target=11 by=2 sets=2 serve=2"
    assert party.lit(12, 20, 1, 6) == LEFT_ARROW
    party.press("goal_left", "goal_left", "goal_right")
    assert party.caption == "P1: 2, P2: 1. Sets 0-0. P2 serves."
    assert party.lit(12, 20, 1, 6) == RIGHT_ARROW
    party.press("penalty_left", "oon")
    party.hold("goal_right")
    assert party.state["scores"] == [2, 2]


def test_the_caption_names_a_player_as_the_panel_does(party):
    party.play("game points players=2 target=2 serve=2", "name 1 Ann", "point 1")
    party.settle()
    assert party.caption == "ANN: 1, P2: 0. ANN serves."
    party.play("point 1")
    party.settle()
    assert "ANN WINS" in party.caption.upper()


def test_flip_moves_the_buttons_and_the_server_together(party):
    party.play("game points players=2 target=11 serve=2")
    party.table.settings["flip"] = 1
    party.settle()
    party.press("goal_left")
    assert (party.events, party.lit(12, 20, 1, 6)) == (["point 2"], RIGHT_ARROW)


def test_a_preset_can_be_changed_and_a_held_button_gathers_speed(party):
    start(party, "DARTS")
    party.press("goal_right", "penalty_right")
    party.press("goal_right", ms=3500)
    target = int(party.caption.split()[1])
    assert target > 1000
    party.press("oon")
    assert party.table.match.game_line == f"game points players=3 target={target} exact=yes"


def fewest_presses():
    """The shortest way to each score, found by trying the buttons on the entry itself."""
    found, seen, ways = {}, set(), [()]
    for way in ways:
        entered = []
        entry = Amount("", 180, entered.append)
        for button in way:
            entry.press(button)
        if entered:
            found[entered[0]] = found.get(entered[0], way)
        elif entry.in_words() not in seen:
            seen.add(entry.in_words())
            ways += [way + (button,) for button in GOALS + PENALTIES + (OON,)]
    return found


def test_any_score_up_to_180_takes_eight_presses_at_most(party):
    ways = fewest_presses()
    assert max([len(ways[score]) for score in range(181)]) == 8
    party.play("game points players=8")
    party.settle()
    scores = list(range(0, 181, 9))
    for score in scores:
        party.press(*[NAMES[button] for button in ways[score]])
        party.settle()
    assert party.events == [f"score {turn % 8 + 1}={score}" for turn, score in enumerate(scores)]


def test_two_sides_enter_a_larger_score_with_penalty_and_a_bust_is_told(party):
    party.play("game points players=2 target=101 exact=yes")
    party.settle()
    party.press("penalty_right", "penalty_right", "goal_right", "oon", "oon")
    assert party.caption == "P1: 101 left, P2: 41 left."
    party.press("oon", "oon", "goal_right", "oon", "oon", "penalty_right", "oon", "oon")
    assert (party.caption, party.state["scores"]) == ("BUST", [1, 60])


def test_menu_takes_points_away_and_finishes_only_when_sure(party):
    party.play("game points players=3")
    party.settle()
    party.press("menu", "penalty_right", "goal_right", "oon", "goal_right", "oon", "oon", "penalty_right", "oon")
    party.settle()
    party.press("menu", "penalty_left", "penalty_left", "oon")
    assert party.events == ["score 2=-105"]
    party.press("oon")
    assert party.state["winners"] == [1, 3]
