import java.util.Scanner;

public class P4 {
    public static void main(String[] args) {
        if (args.length != 2) {
            System.err.println("Give the numbers of rows and columns, as in: java P4 4 5");
            return;
        }
        int rows = Integer.parseInt(args[0]), cols = Integer.parseInt(args[1]);
        System.out.println("Number of rows: " + rows + "\nNumber of columns: " + cols);
        Scanner keyboard = new Scanner(System.in);
        System.out.print("Starting row: ");
        int row = keyboard.nextInt();
        System.out.print("Starting column: ");
        int col = keyboard.nextInt();
        Maze maze = new Maze(rows, cols, row, col);
        // Your code goes here. Call maze.moveTo(row, col) with each square that Chihiro moves to.
    }
}
