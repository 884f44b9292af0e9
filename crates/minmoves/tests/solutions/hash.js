// A right solution of UVa 704, as a contestant would write it: it meets in the middle, on strings.
const GOAL = "034305650121078709a90";

// The left wheel is cells 0 to 11, and the right one cells 9 to 20.
function turn(cells, move) {
  const first = move % 2 == 1 ? 0 : 9;
  const cut = first + (move == 1 || move == 4 ? 10 : 2);
  const wheel = cells.slice(cut, first + 12) + cells.slice(first, cut);
  return cells.slice(0, first) + wheel + cells.slice(first + 12);
}

const tails = new Map([[GOAL, ""]]);
for (let depth = 0; depth < 8; depth++) {
  const level = [...tails].filter(([, tail]) => tail.length == depth);
  for (let move = 1; move <= 4; move++) {
    for (const [cells, tail] of level) {
      const before = turn(cells, move < 3 ? move + 2 : move - 2);
      if (!tails.has(before)) tails.set(before, move + tail);
    }
  }
}

function solve(start) {
  // A map is visited in the order of insertion, so it is also the queue.
  const heads = new Map([[start, ""]]);
  for (const [cells, head] of heads) {
    if (tails.has(cells)) return head + tails.get(cells) || "PUZZLE ALREADY SOLVED";
    for (let move = 1; move <= 4 && head.length < 8; move++) {
      const next = turn(cells, move);
      if (!heads.has(next)) heads.set(next, head + move);
    }
  }
  return "NO SOLUTION WAS FOUND IN 16 STEPS";
}

const [count, ...pieces] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
for (let i = 0; i < count; i++) {
  console.log(solve(pieces.slice(24 * i, 24 * i + 21).map((piece) => piece.toString(16)).join("")));
}
