// Answers the solved board as contest programs in Java do: in a thread with a large stack, through a buffer.
// The arguments are the MiB of arrays to hold, and perhaps a fault.

import java.io.PrintWriter;
import java.util.Scanner;

public class Habits {
    static byte[] table;
    static byte[] queue;

    public static void main(String[] args) {
        int bytes = (int) (Double.parseDouble(args[0]) * (1 << 20));
        String fault = args.length > 1 ? args[1] : "";
        new Thread(null, () -> solve(bytes, fault), "solver", 1 << 26).start();
    }

    static void solve(int bytes, String fault) {
        table = new byte[Math.min(bytes, 1 << 24)];
        queue = new byte[bytes - table.length];
        new Scanner(System.in).nextInt();
        if (fault.equals("throws")) {
            throw new IllegalStateException();
        }
        PrintWriter out = new PrintWriter(System.out);
        out.println("Case 1: 0");
        if (!fault.equals("forgets-to-flush")) {
            out.flush();
        }
    }
}
