// The shapes of the block glyphs, so that no font is needed for a picture.

/** A cell's dots. Twelve rows hold both the octants' quarters and the sextants' thirds. */
export const DOT_COLS = 2;
export const DOT_ROWS = 12;

// Unicode numbers octants and sextants in the order of their bits, but leaves out the shapes that
// have a character elsewhere.
const OCTANTS = {
  first: 0x1cd00,
  rows: 4,
  elsewhere: new Map([
    [0x00, " "], [0x01, "\u{1cea8}"], [0x02, "\u{1ceab}"], [0x03, "\u{1fb82}"], [0x05, "▘"],
    [0x0a, "▝"], [0x0f, "▀"], [0x14, "\u{1fbe6}"], [0x28, "\u{1fbe7}"], [0x3f, "\u{1fb85}"],
    [0x40, "\u{1cea3}"], [0x50, "▖"], [0x55, "▌"], [0x5a, "▞"], [0x5f, "▛"], [0x80, "\u{1cea0}"],
    [0xa0, "▗"], [0xa5, "▚"], [0xaa, "▐"], [0xaf, "▜"], [0xc0, "▂"], [0xf0, "▄"], [0xf5, "▙"],
    [0xfa, "▟"], [0xfc, "▆"], [0xff, "█"],
  ]),
};
const SEXTANTS = {
  first: 0x1fb00,
  rows: 3,
  elsewhere: new Map([[0x00, " "], [0x15, "▌"], [0x2a, "▐"], [0x3f, "█"]]),
};

/** @param {number} shape @param {number} rows @returns {number} */
function stretch(shape, rows) {
  let dots = 0;
  for (let row = 0; row < DOT_ROWS; row++) {
    const pair = (shape >> (DOT_COLS * Math.floor((row * rows) / DOT_ROWS))) & 0b11;
    dots |= pair << (DOT_COLS * row);
  }
  return dots;
}

/**
 * By code point, a bit for each dot that has ink, row by row from the top left. Letters are absent.
 * @type {Map<number, number>}
 */
export const SHAPES = new Map();

for (const { first, rows, elsewhere } of [OCTANTS, SEXTANTS]) {
  for (let shape = 0, next = first; shape < 1 << (DOT_COLS * rows); shape++) {
    SHAPES.set(elsewhere.get(shape)?.codePointAt(0) ?? next++, stretch(shape, rows));
  }
}
