"""Hears a balloon burst in the piezo's samples. This one source is viper on the Pico and Python on a PC.

Each millisecond gets a strength: the geometric mean of how far the signal swings and how sharply it
bends. A burst has plenty of both; a knock is all swing, and a hiss all bend. The level is the mean
strength over five milliseconds without the strongest, so that an electrical click counts for nothing.

A level that leaps above the room is an onset, and `judge.py` is given the 20 ms that begin with it. The bar that
it must pass is the sensitivity's floor plus the din of the last second, so applause and music raise it for themselves.

No value reaches 2**30 and nothing counts up for ever, so every port gives the same answers, for days.
"""

from array import array

from firmware import modules
from hal.viper import const, micropython, ptr16, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MS = const(16)  # samples
_LEVEL_MS = const(5)
_JUDGED_MS = const(20)
_SETTLING_MS = const(48)  # At start-up the room must meet a whole cycle of mains buzz, and it learns 20 ms late.
_RINGING_MS = const(200)  # An echo of a burst can be louder than the sound that came straight.
_ROOM_RISE = const(2)  # The room follows a louder sound in 2**2 ms.
_DIN_RISE = const(5)  # The din takes 2**5 ms, so one short bang adds little to it.
_DIN_HOLD_MS = const(1000)  # This bridges the gap between two drum beats.
_FADE = const(9)  # Both forget in 2**9 ms.
_BIAS_DRIFT = const(8)
_ADC_BITS = const(12)
_TOP_RAIL = const(4095)
_LOWEST_BIAS = const(1280)
_HIGHEST_BIAS = const(2816)

RATE = 1000 * _MS
DECISION_SAMPLES = _JUDGED_MS * _MS  # from onset to confirmation, give or take a millisecond
SETTLING_SAMPLES = _SETTLING_MS * _MS
FULL_LEVEL = 5791  # rail to rail at every sample
SENSITIVITIES = range(1, 10)
DEFAULT_SENSITIVITY = 5
_FLOORS = (760, 480, 300, 190, 120, 76, 48, 30, 19)  # 4 dB apart
_CALIBRATION_MARGIN = const(3)  # The next balloon may be smaller, or further off.

# Viper reaches an array far faster than attributes, and its first 32 cells with the least code.
_ONSET = const(0)  # where in the ring the judged milliseconds begin
_COUNT = const(1)  # the latest sample
_SLOPE = const(2)  # the latest step, plus _TOP_RAIL to keep it positive
_LOW = const(3)  # This and the next three describe the millisecond under way.
_HIGH = const(4)
_BEND = const(5)
_TAKEN = const(6)
_BIAS = const(7)  # << _BIAS_DRIFT
_ROOM = const(8)  # << _FADE
_DIN = const(9)  # << _FADE
_DIN_HOLD = const(10)
_FLOOR = const(11)
_PEAK = const(12)
_AGE = const(13)  # milliseconds since start-up, until it has settled
_RINGING = const(14)
_OWN_NOISE = const(15)
_STIRRED = const(16)  # a bit for each judged millisecond that is loud, with the oldest lowest
_RING = const(17)  # The latest 32 milliseconds, each its strength << _ADC_BITS | its swing
_WRAP = const(31)
_CELLS = const(49)


def sensitivity_for(peak: int) -> "int | None":
    """The setting for a build that heard one balloon at this level, or None if that was too faint for one."""
    for sensitivity, floor in zip(SENSITIVITIES, _FLOORS):
        if peak >= floor * _CALIBRATION_MARGIN:
            return sensitivity
    return None


class Detector:
    def __init__(self, sensitivity: int = DEFAULT_SENSITIVITY) -> None:
        self._state = array("i", [0] * _CELLS)
        self._state[_COUNT] = _TOP_RAIL // 2
        self._state[_SLOPE] = self._state[_LOW] = _TOP_RAIL
        self.set_sensitivity(sensitivity)
        self.be_keen(True)

    def be_keen(self, keen: bool) -> None:
        """Only a keen detector reports bursts. Another is just a level meter, and leaves the heap its judge's room."""
        self._judge: Any = modules.borrow("firmware.input.judge") if keen else None

    def set_sensitivity(self, sensitivity: int) -> None:
        if sensitivity not in SENSITIVITIES:
            raise ValueError("sensitivity must be 1 to 9")
        self._state[_FLOOR] = _FLOORS[sensitivity - 1]

    def bias(self) -> int:
        """The count at which the pin rests."""
        return self._state[_BIAS] >> _BIAS_DRIFT

    def fitted(self) -> bool:
        """Whether the pin rests near mid-rail, as only the sensor's amplifier makes it."""
        return _LOWEST_BIAS < self.bias() < _HIGHEST_BIAS

    def threshold(self) -> int:
        """About the level that a burst must now pass. Its shape moves that a little."""
        state = self._state
        return min(max(self._bar(), state[_FLOOR] + (state[_ROOM] * 5 >> _FADE + 2)), FULL_LEVEL)

    def is_calm(self) -> bool:
        """Whether nothing loud is waiting to be judged. If so, no burst can be reported in the next 16 ms."""
        return not self._state[_STIRRED] or self._state[_RINGING] > _JUDGED_MS

    def notice_ms(self) -> int:
        """No burst can be reported sooner than this, as an onset needs a loud millisecond among its first four."""
        ms = _JUDGED_MS - 4
        while ms and self._state[_STIRRED] % (1 << ms + 4):
            ms -= 4
        return ms

    def take_peak(self) -> int:
        """The highest level since the last call."""
        peak = self._state[_PEAK]
        self._state[_PEAK] = 0
        return peak

    def skip(self) -> None:
        """Samples were left out here. A sound that is not yet judged is dropped, and a burst just after counts."""
        state = self._state
        for age in range(_JUDGED_MS):
            state[_RING + (state[_ONSET] + age & _WRAP)] = 0
        state[_LOW] = _TOP_RAIL
        state[_HIGH] = state[_BEND] = state[_TAKEN] = state[_STIRRED] = 0
        if state[_RINGING]:  # The last burst has been dying away meanwhile.
            state[_RINGING] = 0
            state[_ROOM] >>= 1

    def hold_din(self, held: bool) -> None:
        """Say whether the box is making a noise of its own, which should not raise the bar for a second afterwards."""
        self._state[_OWN_NOISE] = held

    def _bar(self) -> int:
        return self._state[_FLOOR] + (self._state[_DIN] * 3 >> _FADE + 1)

    def _hand_over(self) -> int:
        """Give the judge the sound that begins with the onset, and return its level."""
        state, milliseconds = self._state, self._judge.milliseconds
        for age in range(_JUDGED_MS):
            milliseconds[age] = state[_RING + (state[_ONSET] + age & _WRAP)]
        return state[_ROOM] >> _FADE

    def _is_a_new_burst(self) -> bool:
        state = self._state
        if state[_RINGING] or not self._judge or not self.fitted():
            return False
        if not self._judge.is_a_burst(self._hand_over(), self._bar(), state[_DIN_HOLD] > _DIN_HOLD_MS):
            return False
        state[_RINGING] = _RINGING_MS
        state[_DIN_HOLD] = _DIN_HOLD_MS + _JUDGED_MS  # Only what lingers adds to the din, as a drum does.
        return True

    def feed(self, samples: object, start: int, stop: int) -> int:
        """Take in samples[start:stop]. Stop at a burst and return the index of the next sample; else -1."""
        while True:
            start = _take(start, self._state[_COUNT], stop, samples, self._state)
            if start < 0 or self._is_a_new_burst():
                return start


@micropython.viper
def _take(at: int, count: int, stop: int, samples: object, cells: object) -> int:  # noqa: C901 - calls are dear
    """Take in samples[at:stop], which come after `count`. Stop at an onset and return the next index; else -1.

    Each millisecond is closed here too, since a call would cost as much as five samples do.
    """
    counts = ptr16(samples)
    state = ptr32(cells)
    follow = _follow
    straight_on = count + state[_SLOPE] - _TOP_RAIL
    while at < stop:
        low = state[_LOW]
        high = state[_HIGH]
        bend = state[_BEND]
        end = _MS - state[_TAKEN] + at
        if end > stop:
            end = stop
        state[_TAKEN] = end - at + state[_TAKEN] & _MS - 1
        while at < end:
            last = count
            count = counts[at]
            turn = count - straight_on
            bend = (turn >> 15 | 1) * turn + bend  # This is an absolute value with no branch, which is dear in viper.
            straight_on = count + count - last
            if count < low:
                low = count
            if count > high:
                high = count
            at += 1
        state[_COUNT] = count
        state[_SLOPE] = straight_on - count + _TOP_RAIL
        if state[_TAKEN]:
            state[_LOW] = low
            state[_HIGH] = high
            state[_BEND] = bend
            break
        state[_LOW] = _TOP_RAIL
        state[_HIGH] = 0
        state[_BEND] = 0

        swing = high - low
        middle = (swing >> 1) + low
        if state[_AGE] < _SETTLING_MS:
            state[_BIAS] = middle << _BIAS_DRIFT
        state[_BIAS] += middle - (state[_BIAS] >> _BIAS_DRIFT)
        if state[_OWN_NOISE]:
            state[_DIN_HOLD] = _DIN_HOLD_MS + 2 * _JUDGED_MS

        strength = bend >> 2  # This is all that a thump gets. It has no edge, and sheer size must not make up for that.
        if bend > swing:
            square = (swing * bend) >> 4
            strength = 0
            bit = 4096 if square >> 12 else 32
            while bit:
                root = strength + bit
                if root * root <= square:
                    strength = root
                bit >>= 1
        if int(follow(cells, strength << _ADC_BITS | swing)):
            return at
    return -1


@micropython.viper
def _follow(cells: object, millisecond: int) -> int:
    """Slide the judged milliseconds on by this one. Return 1 if they now begin with an onset."""
    state = ptr32(cells)
    at = state[_ONSET]
    state[_RING + (at + _JUDGED_MS & _WRAP)] = millisecond
    state[_ONSET] = at + 1 & _WRAP

    # The room and the din learn only what has been judged, or a burst would mask itself.
    leaving = state[_RING + at] >> _ADC_BITS << _FADE
    room = state[_ROOM] - (state[_ROOM] >> _FADE)
    if leaving > room:
        room += (leaving - room) >> _ROOM_RISE
    state[_ROOM] = room
    din = state[_DIN]
    if leaving > din and state[_DIN_HOLD] <= _DIN_HOLD_MS:  # While the hold is longer, the din cannot rise.
        state[_DIN] = din + ((leaving - din) >> _DIN_RISE)
        state[_DIN_HOLD] = _DIN_HOLD_MS
    elif state[_DIN_HOLD]:
        state[_DIN_HOLD] -= 1
    else:
        state[_DIN] = din - (din >> _FADE)

    level = 0
    strongest = 0
    strength = 0
    age = _LEVEL_MS
    while age:
        strength = state[_RING + (at + age & _WRAP)] >> _ADC_BITS
        level += strength
        if strength > strongest:
            strongest = strength
        age -= 1
    level = (level - strongest) >> 2
    if level > state[_PEAK]:
        state[_PEAK] = level

    leap = (state[_FLOOR] >> 1) + ((room + (room >> 2)) >> _FADE)
    is_loud = int(millisecond >> _ADC_BITS > leap - (leap >> 4))  # The room may fade a little before it is judged.
    state[_STIRRED] = (is_loud << _JUDGED_MS | state[_STIRRED]) >> 1
    if state[_RINGING]:
        state[_RINGING] -= 1
    if state[_AGE] < _SETTLING_MS:
        state[_AGE] += 1
        return 0
    if level <= leap or strength <= leap >> 1:  # The oldest millisecond must be loud already.
        return 0
    state[_ROOM] = level << _FADE  # So the same sound is not judged again, unless it grows.
    return 1


@micropython.viper
def _cancel(at: int, rest: int, stop: int, ring: object, delay: int, bias: int, cleaned: object) -> int:
    """Keep of each sample from `at` on only what a tone cannot explain, and return how many are now in `cleaned`.

    Some whole cycles ago the tone was where it is now, which was between the samples `delay` and `delay + 1` back.
    That holds for a wave of any shape, even a square one whose edges fall between samples.
    `rest` is an argument only so that it gets a register.
    """
    samples = ptr16(ring)
    out = ptr16(cleaned)
    size = int(len(ring))  # type: ignore[arg-type]  # noqa: RUF046 - in viper, `len` gives an object
    start = at
    end = at + int(len(cleaned))  # type: ignore[arg-type]  # noqa: RUF046
    earlier = samples[(at + size - delay - 1) % size]
    if at < delay:  # The cycles before are at the ring's far end, so stop before they wrap.
        end = delay
        delay -= size
    if end < stop:
        stop = end
    while at < stop:
        rest = samples[at]
        other = rest - earlier
        earlier = samples[at - delay]
        rest -= earlier
        if rest ^ other < 0:
            rest = 0
        elif (rest - other) * rest > 0:  # The other is nearer to nothing.
            rest = other
        rest += bias
        if rest >> _ADC_BITS:
            rest = (0 - rest) >> 15 & _TOP_RAIL  # This is whichever rail it has passed.
        out[at - start] = rest
        at += 1
    return at - start
