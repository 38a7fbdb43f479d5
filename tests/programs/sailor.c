/* A right drunken sailor, as a beginner would write it. sailor_slips.tsv lists edits that each break one rule. */
#include <stdio.h>
#include <stdlib.h>

static void complain(void) {
    printf("Could not read input\n");
    while (getchar() != '\n') {}
}

int main(void) {
    int width = 0, height = 0, startX = 0, startY = 0, trials = 0;
    int x = 0, y = 0, steps = 0, sum = 0, trial, ok;

    do {
        ok = 1;
        printf("City size in X, Y  (# blocks >= 2 and <= 10): ");
        if (scanf("%d %d", &width, &height) != 2) { complain(); ok = 0; continue; }
        if (width < 2 || width > 10) { puts("# X blocks must be >= 2 and <= 10"); ok = 0; }
        if (height < 2 || height > 10) { puts("# Y blocks must be >= 2 and <= 10"); ok = 0; }
    } while (!ok);

    do {
        ok = 1;
        printf("Starting position (X Y): ");
        if (scanf("%d %d", &startX, &startY) != 2) { complain(); ok = 0; continue; }
        if (startX < 1 || startX > width - 1) {
            printf("Starting X position must satisfy (1 <= X <= %d)\n", width - 1);
            ok = 0;
        }
        if (startY < 1 || startY > height - 1) {
            printf("Starting Y position must satisfy (1 <= Y <= %d)\n", height - 1);
            ok = 0;
        }
    } while (ok == 0);

    for (;;) {
        printf("Number of trials: ");
        if (scanf("%d", &trials) != 1) { complain(); continue; }
        if (trials > 0 && trials <= 10) break;
        puts("Number of trials must be > 0 and <= 10");
    }

    for (trial = 1; trial <= trials; trial++) {
        x = startX; y = startY;
        steps = 0;
        printf("Trial # %d Start: %d %d\n", trial, x, y);
        while (x > 0 && x < width && y > 0 && y < height) {
            switch (rand() % 4) {
            case 0: x--; printf("  West: %d %d\n", x, y); break;
            case 1: x++; printf("  East: %d %d\n", x, y); break;
            case 2: y++; printf("  North: %d %d\n", x, y); break;
            case 3: y--; printf("  South: %d %d\n", x, y); break;
            }
            steps++;
        }
        printf("Trial # %d total steps = %d\n", trial, steps);
        sum += steps;
    }
    printf("Average # of steps over %d trial%s: %.2f\n", trials, trials == 1 ? "" : "s", 1.0 * sum / trials);
    return 0;
}
