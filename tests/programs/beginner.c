/* The coursework, as a beginner would write it. beginner_slips.tsv lists edits that break it. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char map[9][9];
double chance[9][9], mean[9][9], spread[9][9];
/* Where the explorer is. */
int y, x;

/* Ends the program for a bad map. */
void refuse(void) {
    printf("Error!");
    exit(1);
}

/* Reads nine lines of nine letters. */
void read_map(void) {
    char line[40];
    FILE *file = fopen("island_map.txt", "r");
    if (file == NULL) refuse();
    for (int r = 0; r < 9; r++) {
        if (fgets(line, sizeof line, file) == NULL) refuse();
        /* The last line needs no newline. */
        line[strcspn(line, "\n")] = '\0';
        if (strlen(line) != 17) refuse();
        for (int c = 0; c < 9; c++) {
            char letter = line[2 * c];
            if (letter != 'L' && letter != 'B' && letter != 'W' && letter != 'D' && letter != 'V') refuse();
            if (c < 8 && line[2 * c + 1] != ' ') refuse();
            map[r][c] = letter;
        }
    }
    /* Nothing may follow the map. */
    if (fgetc(file) != EOF) refuse();
    fclose(file);
}

/* Takes one step, and keeps it on the map. */
void step(void) {
    int move = rand() % 8;
    switch (move) {
    case 0: y--; break;
    case 1: y--; x++; break;
    case 2: x++; break;
    case 3: y++; x++; break;
    case 4: y++; break;
    case 5: y++; x--; break;
    case 6: x--; break;
    case 7: y--; x--; break;
    }
    /* The edges. */
    if (y < 0) y = 0;
    if (y > 8) y = 8;
    if (x < 0) x = 0;
    if (x > 8) x = 8;
}

/* Gives 0 for a failure, 1 for an escape, and 2 for a walk that goes on. */
int status(void) {
    char cell = map[y][x];
    if (cell == 'B') return 1;
    if (cell == 'W' || cell == 'D' || cell == 'V') return 0;
    return 2;
}

/* Takes the walks from one cell, and stores its three numbers. */
void explore(int r, int c) {
    int lengths[1000];
    int escapes = 0;
    double total = 0;
    double squares = 0;
    for (int walk = 0; walk < 1000; walk++) {
        /* Each walk begins afresh. */
        int result = 2;
        int steps = 0;
        y = r;
        x = c;
        while (result == 2 && steps < 10) {
            step();
            steps++;
            result = status();
        }
        /* Only an escape has a length. */
        if (result == 1) {
            lengths[escapes] = steps;
            total += steps;
            escapes++;
        }
    }
    /* With no escape, all three stay 0. */
    if (escapes == 0) return;
    chance[r][c] = escapes / 10.0;
    double average = total / escapes;
    mean[r][c] = average;
    for (int i = 0; i < escapes; i++) squares += pow(lengths[i] - average, 2);
    spread[r][c] = sqrt(squares / escapes);
}

/* Prints one table under its heading. */
void print_table(const char *heading, double table[9][9]) {
    printf("\n%s\n", heading);
    for (int r = 0; r < 9; r++) {
        for (int c = 0; c < 9; c++) printf("%6.2f ", table[r][c]);
        printf("\n");
    }
}

int main(void) {
    srand(123456);
    read_map();
    /* Only land has walks. */
    for (int r = 0; r < 9; r++) {
        for (int c = 0; c < 9; c++) {
            if (map[r][c] == 'B') chance[r][c] = 100;
            if (map[r][c] == 'L') explore(r, c);
        }
    }
    /* The map, and then the tables. */
    printf("Map:\n");
    for (int r = 0; r < 9; r++) {
        for (int c = 0; c < 9; c++) printf("%c ", map[r][c]);
        printf("\n");
    }
    print_table("Probability of escape:", chance);
    print_table("Mean path length:", mean);
    print_table("Standard deviation of path length:", spread);
    return 0;
}
