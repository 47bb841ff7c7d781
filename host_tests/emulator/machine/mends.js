// Mends for rp2350js 2.0.1, of which all but the first are for its RP2350. Loading this file applies them.

const path = require("node:path");

const inside = (file) => require(path.join(path.dirname(require.resolve("rp2350js")), file));
const thumb32 = inside("cortex-m33/execute-thumb32.js");
const { RPDMAChannel } = inside("peripherals/dma_rp2350.js");
const { RPIO: Rp2040Pins } = inside("peripherals/io.js");
const { RPIO: Rp2350Pins } = inside("peripherals/io_rp2350.js");
const { RPPIO, WaitType } = inside("peripherals/pio.js");

const [FDEBUG, TXSTALL] = [0x08, 1 << 24];
const [RP2040_INTR, RP2350_INTR] = [0xf0, 0x230];
const DMA_CONTROLS = [0x0c, 0x10, 0x20, 0x30];
const BSWAP = 1 << 24;
const GPIO_BANKS = { 0: 0x10, 4: 0x30 }; // The coprocessor's c0 and c4 are SIO's GPIO_OUT and GPIO_OE.
const [PUT, SET, CLEAR, FLIP] = [0x00, 0x08, 0x10, 0x18];

// A stall is flagged only as it begins, so the radio's driver would hang if it cleared the flag a moment later.
const { readUint32 } = RPPIO.prototype;
RPPIO.prototype.readUint32 = function (offset) {
  if (offset === FDEBUG) {
    for (const { enabled, waiting, waitType, index } of this.machines) {
      if (enabled && waiting && waitType === WaitType.Out) this.fdebug |= TXSTALL << index;
    }
  }
  return readUint32.call(this, offset);
};

// The pins' interrupts are decoded wrongly, so the radio could not call. The RP2040's code serves the first 32 pins.
// Both chips have four kinds of register, but this one has six of each kind where that one has four.
for (const name of ["readUint32", "writeUint32"]) {
  const own = Rp2350Pins.prototype[name];
  Rp2350Pins.prototype[name] = function (offset, value) {
    const [kind, place] = [Math.floor((offset - RP2350_INTR) / 24), (offset - RP2350_INTR) % 24];
    if (kind < 0 || kind > 3) return own.call(this, offset, value);
    return place < 16 ? Rp2040Pins.prototype[name].call(this, RP2040_INTR + 16 * kind + place, value) : 0;
  };
}

// A DMA channel keeps only as many control bits as the RP2040's, so it would forget to swap the LEDs' bytes.
const { writeUint32 } = RPDMAChannel.prototype;
RPDMAChannel.prototype.writeUint32 = function (offset, value) {
  if (DMA_CONTROLS.includes(offset)) this.ctrl = (this.ctrl & ~BSWAP) | (value & BSWAP);
  writeUint32.call(this, offset, value);
};

// The GPIO coprocessor's writes are decoded wrongly, so no `Pin` would drive its pin. Returns whether this was one.
function writePins(core, first, second) {
  const isMcrr = (first & 0xfff0) === 0xec40;
  const isMcr = (first & 0xff10) === 0xee00 && second & 0x10;
  if (!(isMcr || isMcrr) || second & 0x0f00) return false;
  const bank = GPIO_BANKS[second & 15];
  const operation = isMcr ? (first >> 5) & 7 : (second >> 4) & 15;
  const value = core.regs.r[second >> 12];
  const flag = isMcr || core.regs.r[first & 15] & 1;
  const write = (alias, bits) => bank && core.chip.sio.writeUint32(bank + alias, bits, core.coreIndex);
  if (operation < 4) write([PUT, FLIP, SET, CLEAR][operation], value);
  else if (operation === 4) write(flag ? SET : CLEAR, 1 << value);
  else if (flag) write([FLIP, SET, CLEAR][operation - 5], 1 << value);
  return true;
}

// VLDR and VSTR move only half of a double register, so the SDK would never free an alarm that it has cancelled.
// Returns whether this was one.
function moveDouble(core, pc, first, second) {
  if ((first & 0xff20) !== 0xed00 || (second & 0x0f00) !== 0x0b00) return false;
  const { r, s } = core.regs;
  const base = (first & 15) === 15 ? (pc + 4) & ~3 : r[first & 15];
  const address = base + (first & 0x80 ? 4 : -4) * (second & 255);
  const halves = new Uint32Array(s.buffer, s.byteOffset + 8 * (second >> 12), 2);
  for (const half of [0, 1]) {
    if (first & 0x10) halves[half] = core.chip.readUint32(address + 4 * half);
    else core.chip.writeUint32(address + 4 * half, halves[half]);
  }
  return true;
}

const { executeThumb32 } = thumb32;
thumb32.executeThumb32 = (core, pc, first, second) => {
  if (writePins(core, first, second)) return 1;
  if (moveDouble(core, pc, first, second)) return 3;
  const cycles = executeThumb32(core, pc, first, second);
  // ADR.W does not round the PC down to a word, so MicroPython's open() would crash.
  const isAdr = ((first & 0xfbff) === 0xf20f || (first & 0xfbff) === 0xf2af) && !(second & 0x8000);
  if (isAdr) core.regs.r[(second >> 8) & 15] -= pc & 2;
  return cycles;
};
