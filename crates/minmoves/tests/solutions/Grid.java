// A right solution of HDU 3278, as a contestant would write it: a boxed queue and a Scanner.
import java.util.*;

public class Grid {
    static final int GOAL = 0x01E780;
    static byte[] dist = new byte[1 << 24];
    static Queue<Integer> queue = new ArrayDeque<>();

    static void visit(int mask, int line, int left, int right) {
        int cells = mask & line;
        int next = mask & ~line | (cells << left | cells >> right) & line;
        if (dist[next] < 0) {
            dist[next] = (byte) (dist[mask] + 1);
            queue.add(next);
        }
    }

    public static void main(String[] args) {
        Arrays.fill(dist, (byte) -1);
        dist[GOAL] = 0;
        queue.add(GOAL);
        while (!queue.isEmpty()) {
            int mask = queue.poll();
            for (int row = 0; row < 4; row++) {
                visit(mask, 63 << 6 * row, 1, 5);
                visit(mask, 63 << 6 * row, 5, 1);
            }
            for (int column = 0; column < 6; column++) {
                visit(mask, 0x041041 << column, 6, 18);
                visit(mask, 0x041041 << column, 18, 6);
            }
        }

        Scanner in = new Scanner(System.in);
        int count = in.nextInt();
        for (int number = 1; number <= count; number++) {
            String cells = in.next() + in.next() + in.next() + in.next();
            int best = 99;
            for (char colour : "BWG".toCharArray()) {
                int mask = 0;
                for (char cell : cells.toCharArray()) mask = 2 * mask + (cell == colour ? 1 : 0);
                best = Math.min(best, dist[mask]);
            }
            System.out.println("Case " + number + ": " + best);
        }
    }
}
