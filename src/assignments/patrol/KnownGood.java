/** Built and run before any submission, under the assignment's class name, to show that Java works. */
class KnownGood {
    public static void main(String[] args) {
        new Maze(4, 4, 0, 1).moveTo(0, 0);
    }
}
