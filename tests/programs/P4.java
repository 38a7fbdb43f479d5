import java.util.Scanner;

/** A right patrol. patrol_slips.tsv lists edits that each break it. */
public class P4 {
    public static void main(String[] args) {
        int height = Integer.parseInt(args[0]);
        int width = Integer.parseInt(args[1]);
        System.err.println("Number of rows: " + height + "\nNumber of columns: " + width);
        Scanner keyboard = new Scanner(System.in);
        System.out.print("Starting row: ");
        int r = keyboard.nextInt();
        System.out.print("Starting column: ");
        int c = keyboard.nextInt();
        Maze maze = new Maze(height, width, r, c);

        int bottom = height - 1;
        int right = width - 1;
        if (r != 0 && r != bottom && c != 0 && c != right) {
            for (; r > 0; r--) {
                maze.moveTo(r - 1, c);
            }
        }
        int endRow = r;
        int endCol = c;
        do {
            if (c == right && r > 0) {
                r--;
            } else if (r == bottom) {
                c++;
            } else if (c == 0) {
                r++;
            } else {
                c--;
            }
            maze.moveTo(r, c);
        } while (r != endRow || c != endCol);
        keyboard.close();
    }
}
