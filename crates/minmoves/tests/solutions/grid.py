# A right solution of HDU 3278, as a contestant would write it. A table of every mask would take too
# long in Python, so it meets in the middle.
import sys

GOAL = 0x01E780
MOVES = [(63 << 6 * row, left, 6 - left) for row in range(4) for left in (1, 5)]
MOVES += [(0x041041 << column, left, 24 - left) for column in range(6) for left in (6, 18)]


def neighbours(masks):
    return {
        mask & ~line | ((mask & line) << left | (mask & line) >> right) & line
        for line, left, right in MOVES
        for mask in masks
    }


dist = {GOAL: 0}
level = {GOAL}
for depth in range(1, 7):
    level = neighbours(level) - dist.keys()
    dist.update(dict.fromkeys(level, depth))

count, *rows = sys.stdin.read().split()
for number in range(int(count)):
    cells = "".join(rows[4 * number : 4 * number + 4])
    level = {int("".join("01"[cell == colour] for cell in cells), 2) for colour in "BWG"}
    made = 0
    while dist.keys().isdisjoint(level):
        level = neighbours(level)
        made += 1
    print(f"Case {number + 1}: {made + min(dist.get(mask, 99) for mask in level)}")
