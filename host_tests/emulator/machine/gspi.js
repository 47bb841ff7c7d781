// The four wires between a W board's chip and its radio. They carry the bits, and radio_chip.py gives them meaning.

const { GPIOPinState } = require("rp2350js");

const [POWER, DATA, SELECT, CLOCK] = [23, 24, 25, 29];
const BACKPLANE = 1;
const [MIDDLE_BITS, CYCLES_A_BIT] = [30, 2];
const UNTIL_ANSWERED = 1e9; // cycles of the state machine

class Gspi {
  // `report` is given each transaction, or "off", and whether the chip must pause for the radio to act on it.
  constructor(chip, report) {
    const { gpio } = chip.mcu;
    this.chip = chip;
    this.report = report;
    this.data = gpio[DATA];
    this.selected = this.calling = this.held = false;
    this.forget();
    this.data.setInputValue(false);
    gpio[POWER].addListener((state) => state === GPIOPinState.Low && report(["off", []], true));
    gpio[SELECT].addListener((state) => this.select(state === GPIOPinState.Low));
    gpio[CLOCK].addListener((state) => this.selected && (state === GPIOPinState.High ? this.rise() : this.fall()));
  }

  get machine() {
    return this.chip.running.find((machine) => machine.sidesetBase === CLOCK);
  }

  // Takes the radio's answer to a read, if one is awaited, and whether the radio has a packet for the driver.
  hear({ answer, calling }) {
    this.calling = calling;
    if (this.held) {
      this.answer = Buffer.from(answer, "hex");
      this.machine.remainingDelay = 0;
      this.held = false;
      this.shiftOut();
    } else if (!this.selected) this.data.setInputValue(calling);
  }

  forget() {
    this.words = [];
    this.answer = null;
    this.bitsOut = 0;
  }

  select(selected) {
    if (this.words.length && !this.answer) {
      // The thousands of writes that load the radio's firmware can wait for the next pause.
      this.report(["write", this.words], ((this.words[0] >> 4) & 3) !== BACKPLANE);
    }
    this.selected = selected;
    this.forget();
    if (!selected) this.data.setInputValue(this.calling); // Between transactions, the data line is the interrupt.
  }

  // Takes a whole word at its first bit. The state machine then rests for as long as the middle bits would take, and
  // so does the CPU, which would only be asking whether it has finished.
  rise() {
    if (this.answer) return;
    const { machine } = this;
    if (machine.outputShiftCount !== 1) return;
    this.words.push(((this.data.outputValue << 31) | (machine.outputShiftReg >>> 1)) >>> 0);
    machine.outputShiftReg <<= MIDDLE_BITS;
    machine.outputShiftCount += MIDDLE_BITS;
    machine.x -= MIDDLE_BITS;
    machine.remainingDelay += MIDDLE_BITS * CYCLES_A_BIT;
    this.chip.freeze(MIDDLE_BITS * CYCLES_A_BIT * (machine.clockDiv >> 8) * this.chip.cycleNanos);
  }

  fall() {
    if (this.answer) this.shiftOut();
    else if (this.words.length && !this.data.outputEnable) {
      // The chip may run on a little before it pauses, and must not clock in an answer that has yet to come.
      this.machine.remainingDelay = UNTIL_ANSWERED;
      this.held = true;
      this.report(["read", this.words], true);
    }
  }

  shiftOut() {
    const bit = this.bitsOut++;
    this.data.setInputValue(Boolean(this.answer[bit >> 3] & (0x80 >> (bit & 7))));
  }
}

module.exports = { Gspi };
