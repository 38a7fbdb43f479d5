/* The coursework in careful C, as the peer to time against: integer tallies, no stored lengths.
   Usage: peer [MAP WALKS]. It takes a map of any size, and trusts it to be valid. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static int rows, cols;
static char *cells;

static void read_cells(const char *name) {
    FILE *file = fopen(name, "r");
    if (file == NULL || fseek(file, 0, SEEK_END) != 0) exit(1);
    cells = malloc(ftell(file) / 2 + 1);
    if (cells == NULL) exit(1);
    rewind(file);
    int count = 0;
    for (int byte; (byte = getc(file)) != EOF;) {
        if (byte == '\n' && cols == 0) cols = count;
        if (byte > ' ') cells[count++] = (char)byte;
    }
    fclose(file);
    rows = count / cols;
}

static void sample(int start, long walks, double result[3]) {
    static const signed char moves[8][2] = {{-1, 0}, {-1, 1}, {0, 1},  {1, 1},
                                            {1, 0},  {1, -1}, {0, -1}, {-1, -1}};
    const int height = rows, width = cols, start_row = start / cols, start_col = start % cols;
    const char *const map = cells;
    long escapes = 0, total = 0, squares = 0;
    for (long walk = 0; walk < walks; walk++) {
        int row = start_row, col = start_col, steps = 0;
        char here = 'L';
        while (here == 'L' && steps < 10) {
            const signed char *move = moves[(unsigned)rand() % 8];
            if ((unsigned)(row + move[0]) < (unsigned)height) row += move[0];
            if ((unsigned)(col + move[1]) < (unsigned)width) col += move[1];
            here = map[row * width + col];
            steps++;
        }
        if (here == 'B') {
            escapes++;
            total += steps;
            squares += steps * steps;
        }
    }
    if (escapes == 0) return;
    result[0] = 100.0 * escapes / walks;
    result[1] = (double)total / escapes;
    result[2] = sqrt((double)escapes * squares - (double)total * total) / escapes;
}

int main(int argc, char **argv) {
    read_cells(argc > 2 ? argv[1] : "island_map.txt");
    const long walks = argc > 2 ? atol(argv[2]) : 1000;
    const int count = rows * cols;
    double(*results)[3] = calloc(count, sizeof *results);
    if (results == NULL) return 1;
    srand(123456);
    puts("Map:");
    for (int cell = 0; cell < count; cell++) {
        if (cells[cell] == 'L') sample(cell, walks, results[cell]);
        if (cells[cell] == 'B') results[cell][0] = 100;
        putchar(cells[cell]);
        putchar((cell + 1) % cols ? ' ' : '\n');
    }
    const char *titles[] = {"Probability of escape", "Mean path length",
                            "Standard deviation of path length"};
    for (int table = 0; table < 3; table++) {
        int width = table == 0 ? 6 : 4;
        for (int cell = 0; table > 0 && cell < count; cell++)
            if (results[cell][table] >= 9.995) width = 5;
        printf("\n%s:\n", titles[table]);
        for (int cell = 0; cell < count; cell++)
            printf("%*.2f%c", width, results[cell][table], (cell + 1) % cols ? ' ' : '\n');
    }
    return 0;
}
