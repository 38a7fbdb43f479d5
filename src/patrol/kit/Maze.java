/** The maze, without a window. It prints each move, and throws an exception at a forbidden one. */
public class Maze {
    private final int rows, cols;
    private int row, col, moves;

    /** Puts Chihiro on her first square. Rows and columns count from 0. */
    public Maze(int rows, int cols, int row, int col) {
        require(rows >= 4 && cols >= 4, "Number of rows and columns must be >= 4!");
        require(rows <= 8 && cols <= 8, "Number of rows and columns must be <= 8!");
        require(row >= 0 && row < rows, "Initial row outside maze!");
        require(col >= 0 && col < cols, "Initial column outside maze!");
        this.rows = rows;
        this.cols = cols;
        this.row = row;
        this.col = col;
    }

    /** Moves Chihiro one square up, down, left or right. */
    public void moveTo(int toRow, int toCol) {
        String refusal = "Chihiro cannot move from " + row + "," + col + " to " + toRow + "," + toCol + ": ";
        require(toRow >= 0 && toRow < rows && toCol >= 0 && toCol < cols, refusal + "that is outside the maze.");
        require(Math.abs(toRow - row) + Math.abs(toCol - col) == 1, refusal + "go one square up, down, left or right.");
        require(++moves <= 100, "Chihiro has made 100 moves, far more than one lap. Does your loop ever end?");
        row = toRow;
        col = toCol;
        System.out.println("Chihiro moved to " + row + "," + col);
    }

    private static void require(boolean holds, String message) {
        if (!holds) throw new IllegalArgumentException(message);
    }
}
