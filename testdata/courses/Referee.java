import java.util.List;
import java.util.Scanner;

/** Reads one board, and says who has won. */
public class Referee {
    static final List<String> LINES = List.of("012", "345", "678", "036", "147", "258", "048", "246");

    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        String cells = input.next() + input.next() + input.next();
        for (String line : LINES) {
            char mark = cells.charAt(line.charAt(0) - '0');
            if (mark != '.' && line.chars().allMatch(at -> cells.charAt(at - '0') == mark)) {
                System.out.println(mark + " wins");
                return;
            }
        }
        System.out.println(cells.contains(".") ? "Not finished" : "Draw");
    }
}
