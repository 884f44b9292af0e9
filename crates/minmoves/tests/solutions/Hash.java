// A right solution of UVa 704, as a contestant would write it: it meets in the middle, on strings.
import java.util.*;

public class Hash {
    static final String GOAL = "adedafgfabcbahihajkja";
    static Map<String, String> tails = new HashMap<>();

    // The left wheel is cells 0 to 11, and the right one cells 9 to 20.
    static String turn(String cells, int move) {
        int first = move % 2 == 1 ? 0 : 9;
        int cut = first + (move == 1 || move == 4 ? 10 : 2);
        String wheel = cells.substring(cut, first + 12) + cells.substring(first, cut);
        return cells.substring(0, first) + wheel + cells.substring(first + 12);
    }

    static String solve(String start) {
        Map<String, String> heads = new HashMap<>();
        Queue<String> queue = new ArrayDeque<>();
        heads.put(start, "");
        queue.add(start);
        while (!queue.isEmpty()) {
            String cells = queue.poll();
            String head = heads.get(cells);
            if (tails.containsKey(cells)) return head + tails.get(cells);
            for (int move = 1; move <= 4 && head.length() < 8; move++) {
                String next = turn(cells, move);
                if (heads.putIfAbsent(next, head + move) == null) queue.add(next);
            }
        }
        return "NO SOLUTION WAS FOUND IN 16 STEPS";
    }

    public static void main(String[] args) {
        List<String> level = Arrays.asList(GOAL);
        tails.put(GOAL, "");
        for (int depth = 0; depth < 8; depth++) {
            List<String> next = new ArrayList<>();
            for (int move = 1; move <= 4; move++) {
                for (String cells : level) {
                    String before = turn(cells, move < 3 ? move + 2 : move - 2);
                    if (tails.putIfAbsent(before, move + tails.get(cells)) == null) next.add(before);
                }
            }
            level = next;
        }

        Scanner in = new Scanner(System.in);
        for (int count = in.nextInt(); count > 0; count--) {
            StringBuilder cells = new StringBuilder();
            for (int i = 0; i < 24; i++) cells.append((char) ('a' + in.nextInt()));
            String answer = solve(cells.substring(0, 21));
            System.out.println(answer.isEmpty() ? "PUZZLE ALREADY SOLVED" : answer);
        }
    }
}
