"""From a button's first contact to the latched frame, and from a burst to the buzzer."""

from itertools import pairwise

from boards import Board, Panel
from firmware.screen.canvas import Canvas
from firmware.screen.palette import WHITE
from hal.desktop import sounds
from hal.wiring import led_order
from host_tests.benchmark.rig import SPREAD, frame_time, program, saved, spread
from host_tests.emulator.scoreboard import BOUNCE, PLAIN, Scoreboard, image

LONG_ROUND = "game bunny-oon goals=99"
POP_HERTZ = 3951
ALL_LIGHTS = Board(second_panel=Panel(3), lights_pin=4, usb_budget_ma=900, bank_budget_ma=1500)


def press():
    yield "GOAL to frame, at rest", *SPREAD
    yield "**Oonpire**", *spread(_at_rest(PLAIN, 15))
    yield "Oonpire, with a contact that does not bounce", *spread(_at_rest(PLAIN, 7, bounce=0))
    yield "Peer that sets all 256 pixels", *spread(_peer(only_lit=False))
    yield "Peer that sets only the lit pixels", *spread(_peer(only_lit=True))


def press_while_busy():
    yield "GOAL to frame, while busy", *SPREAD
    yield from _under_load(PLAIN, step_ms=1)


def press_with_all_lights():
    yield "GOAL to frame, with two panels and couch lights", *SPREAD
    yield "At rest", *spread(_at_rest(ALL_LIGHTS, 7))
    yield from _under_load(ALL_LIGHTS, step_ms=3)


def burst():
    pico = Scoreboard(image(saved=saved(LONG_ROUND)))
    buzzer = pico.watch_edges(PLAIN.buzzer_pin)
    times = [_pop(pico, buzzer, pico.chance.uniform(0.7, 0.75)) for _ in range(10)]
    yield "A burst", *SPREAD
    yield "From its start to the buzzer's first edge", *spread(times)

    times = bursts_after_goals(pico, buzzer, range(100, 190, 3))
    yield "100 to 190 ms after a goal, as that is saved and garbage is collected, with no erase", *spread(times)


def bursts_after_goals(pico, buzzer, delays_ms):
    """The time to the buzzer after each delay. A trial that meets an erase is left out."""
    times = []
    for ms in delays_ms:
        pico.run(0.7)
        pico.tap("goal_left")
        erases = pico.erases
        seconds = _pop(pico, buzzer, ms / 1000)
        if pico.erases == erases:
            times.append(seconds)
        pico.play("undo")  # or the next would be the same goal
    return times


def _pop(pico, buzzer, after):
    """The answering edge is the first of the pop's own note, as another tune may be playing."""
    pico.run(after)
    buzzer.clear()
    pico.hear(sounds.burst())
    since = pico.now

    def answers():
        return [edge for edge, later in pairwise(buzzer) if abs((later - edge) * POP_HERTZ - 1) < 0.01]

    assert pico.run(0.5, until=answers)
    return answers()[0] - since


def _peer(only_lit):
    peer = Scoreboard(image(main=f"ONLY_LIT = {only_lit}\n".encode() + program("usual_scoreboard")))
    times = []
    for _ in range(15):
        peer.run(peer.chance.uniform(0.06, 0.07))
        peer.tap("goal_left")
        times.append(frame_time(peer, any, peer.now))
    return times


def _at_rest(board, presses, bounce=BOUNCE):
    pico = Scoreboard(image(board, saved(LONG_ROUND, goal_ms=500)), board)
    pico.bounce = bounce
    return goals_at_rest(pico, presses)


def goals_at_rest(pico, presses):
    return [_goal(pico, goals, after=pico.chance.uniform(1.05, 1.1)) for goals in range(1, presses + 1)]


def _under_load(board, step_ms):
    """The press is swept across the moments at which the loop is busiest."""
    pico = Scoreboard(image(board, saved(LONG_ROUND, goal_ms=500)), board)
    moments = range(0, 50, 2 * step_ms)
    times = [_goal(pico, goals, after=0.53 + ms / 1000) for goals, ms in enumerate(moments, 1)]
    yield "In an animation", *spread(times)

    times = []
    for ms in range(2, 50, step_ms):
        pico.play("undo")  # or it would be the same goal
        pico.run(0.07)
        pico.tap("penalty_right")
        times.append(_goal(pico, len(moments), after=ms / 1000))
    yield "2 to 49 ms after a PENALTY press, as that is shown and saved", *spread(times)


def _goal(pico, goals, after):
    """The answering frame is the first with the new score in white."""
    canvas = Canvas()
    canvas.score(goals, 6, WHITE)
    digits = [led for led, pixel in enumerate(led_order(pico.board.panel)) if canvas.pixels[pixel]]
    pico.tap("goal_left", after)
    return frame_time(pico, lambda pixels: all(min(pixels[led]) for led in digits), pico.now + after)
