// A right solution of HDU 3278, as a contestant would write it: one table of every mask.
const GOAL = 0x01e780;
const moves = [];
for (let row = 0; row < 4; row++) moves.push([63 << (6 * row), 1, 5], [63 << (6 * row), 5, 1]);
for (let col = 0; col < 6; col++) moves.push([0x041041 << col, 6, 18], [0x041041 << col, 18, 6]);

const dist = new Int8Array(1 << 24).fill(-1);
const queue = [GOAL];
dist[GOAL] = 0;
for (const mask of queue) {
  for (const [line, left, right] of moves) {
    const cells = mask & line;
    const next = (mask & ~line) | (((cells << left) | (cells >> right)) & line);
    if (dist[next] < 0) {
      dist[next] = dist[mask] + 1;
      queue.push(next);
    }
  }
}

const [count, ...rows] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);
for (let i = 0; i < count; i++) {
  const cells = [...rows.slice(4 * i, 4 * i + 4).join("")];
  const masks = [..."BWG"].map((colour) => cells.reduce((mask, cell) => 2 * mask + (cell == colour), 0));
  console.log(`Case ${i + 1}: ${Math.min(...masks.map((mask) => dist[mask]))}`);
}
