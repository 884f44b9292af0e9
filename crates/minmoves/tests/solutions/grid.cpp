// A right solution of HDU 3278, as a contestant would write it: one table of every mask, never freed.
#include <algorithm>
#include <cstring>
#include <iostream>
#include <queue>
#include <string>

const int GOAL = 0x01E780;

int shift(int mask, int line, int left, int right) {
    long long cells = mask & line;
    return (mask & ~line) | ((cells << left | cells >> right) & line);
}

int main() {
    signed char *dist = new signed char[1 << 24];
    std::memset(dist, -1, 1 << 24);
    std::queue<int> queue;
    dist[GOAL] = 0;
    for (queue.push(GOAL); !queue.empty(); queue.pop()) {
        int mask = queue.front();
        auto visit = [&](int next) {
            if (dist[next] < 0) {
                dist[next] = dist[mask] + 1;
                queue.push(next);
            }
        };
        for (int row = 0; row < 4; row++) {
            visit(shift(mask, 63 << 6 * row, 1, 5));
            visit(shift(mask, 63 << 6 * row, 5, 1));
        }
        for (int column = 0; column < 6; column++) {
            visit(shift(mask, 0x041041 << column, 6, 18));
            visit(shift(mask, 0x041041 << column, 18, 6));
        }
    }

    int count;
    std::cin >> count;
    for (int number = 1; number <= count; number++) {
        std::string cells, row;
        for (int i = 0; i < 4 && std::cin >> row; i++) cells += row;
        int best = 99;
        for (char colour : {'B', 'W', 'G'}) {
            int mask = 0;
            for (char cell : cells) mask = 2 * mask + (cell == colour);
            best = std::min<int>(best, dist[mask]);
        }
        std::cout << "Case " << number << ": " << best << "\n";
    }
}
