"""Says whether 20 ms of sound are a burst. Onsets are rare, so this is bytecode, which is small and can be freed."""

from array import array

from firmware.input.burst_weights import _FOR_BRIGHT_AFTER, _FOR_BRIGHT_AT_FIRST, _FOR_LASTING, _FOR_LOUDNESS, MARGIN
from hal.viper import const

_START_MS = const(5)
_ADC_BITS = const(12)
_SWING = const(4095)
_CLIPPED_SWING = const(3968)  # No amplifier quite reaches its supply.
_RAIL_NOISE = const(24)
_RINGING_DISC = const(3000)  # A clipped tone of this strength is high, and may be the disc ringing from a burst.
_SHORTEST_TONE_MS = const(7)
_HUM = const(-170)  # the brightness of a tone of about 900 Hz
_CLICK = const(-160)  # After its start, a click has less than a sixth as much to give.

_LOUDNESS = const(0)
_BRIGHT_AT_FIRST = const(1)
_BRIGHT_AFTER = const(2)
_LASTING = const(3)
# The build can copy single numbers here, though not a tuple, and a Pico then has one module fewer to load.
_WEIGHTS = (_FOR_LOUDNESS, _FOR_BRIGHT_AT_FIRST, _FOR_BRIGHT_AFTER, _FOR_LASTING)

milliseconds = array("i", [0] * 20)  # The detector puts the sound here: each strength << _ADC_BITS | its swing.
measures = array("i", [0] * len(_WEIGHTS))  # These describe the sound that was last measured.


def is_a_burst(level: int, bar: int, in_a_tune: bool) -> bool:
    measure(level, bar)
    score = 0
    for index in range(len(_WEIGHTS)):
        score += _WEIGHTS[index] * measures[index]
    if score <= MARGIN or (in_a_tune and measures[_LASTING] < _CLICK):  # A late change of note leaves a click.
        return False
    return not is_a_tone(level)


def measure(level: int, bar: int) -> None:
    first_swing = first_strength = swing = strength = 0
    for age in range(len(milliseconds)):
        if age == _START_MS:
            first_swing, first_strength = swing, strength
            swing = strength = 0
        swing += milliseconds[age] & _SWING
        strength += milliseconds[age] >> _ADC_BITS
    measures[_LOUDNESS] = _ratio(level, bar)
    measures[_BRIGHT_AT_FIRST] = _ratio(first_strength, first_swing)
    measures[_BRIGHT_AFTER] = _ratio(strength, swing)
    measures[_LASTING] = _ratio(strength, first_strength)


def is_a_tone(level: int) -> bool:
    """A tone swings as far in each millisecond as in the one before. Noise does so in only one of three.

    A low tone does not, as its cycle is longer than that. It is known by its measures, which must have been taken.
    """
    if measures[_BRIGHT_AT_FIRST] < _HUM and measures[_BRIGHT_AFTER] < _HUM:
        return True
    heard = steady = last = before_last = 0
    for this in milliseconds:
        swing = this & _SWING
        if swing > level >> 2:
            heard += 1
            change = abs(swing - (last & _SWING))
            if swing < _CLIPPED_SWING or change > _RAIL_NOISE:
                steady += change <= swing >> 3
            else:  # Whatever clips swings from rail to rail, so its strength must repeat.
                leeway = this >> 4 if this >> _ADC_BITS < _RINGING_DISC else this >> 8
                steady += min(abs(this - last), abs(this - before_last)) <= leeway
            before_last, last = last, this
    return steady >= _SHORTEST_TONE_MS and 3 * steady >= 2 * heard


def _ratio(above: int, below: int) -> int:
    """The logarithm of above / below, in 64ths of a doubling. It is right to within 0.2 dB."""
    above, below, doublings = above + 1, below + 1, 0
    while above < below:
        above <<= 1
        doublings -= 1
    while above >= 2 * below:
        below <<= 1
        doublings += 1
    return 64 * doublings + 192 * (above - below) // (above + below)
