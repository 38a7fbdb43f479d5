import java.io.FileOutputStream;
import java.io.IOException;

/** The course's Maze without its window or its delay. It logs each call for the marker to judge. */
public class Maze {
    /** Far more than any right route has. It ends a program that would move for ever. */
    private static final int MOST_CALLS = 200;
    private static int calls;

    public Maze(int rows, int cols, int row, int col) {
        log("new " + rows + " " + cols + " " + row + " " + col);
    }

    public void moveTo(int row, int col) {
        log("move " + row + " " + col);
        System.out.println("Chihiro moved to " + row + "," + col);
    }

    /** Each line is written at once, so that the log is whole after a crash or a kill. */
    private static void log(String line) {
        try (FileOutputStream file = new FileOutputStream("maze.log", true)) {
            file.write((line + "\n").getBytes("US-ASCII"));
        } catch (IOException error) {
            System.err.println("Maze cannot write its log: " + error.getMessage());
            Runtime.getRuntime().halt(1);
        }
        if (++calls == MOST_CALLS) {
            Runtime.getRuntime().halt(1);
        }
    }
}
