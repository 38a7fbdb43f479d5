/* Another right drunken sailor. It reads whole lines, follows the punctuation of the assignment's prose,
   calls srand(1), works out each walk before it prints it, and ends with a status other than 0. */
#include <stdio.h>
#include <stdlib.h>

static void ask(const char *prompt, int count, int value[], int low, const int high[], const char *errors[]) {
    for (int faults = 1; faults > 0;) {
        char line[100];
        fputs(prompt, stdout);
        if (!fgets(line, sizeof line, stdin)) exit(2);
        faults = sscanf(line, "%d %d", &value[0], &value[1]) < count;
        if (faults) puts("Could not read input");
        for (int i = 0, known = faults ? 0 : count; i < known; i++)
            if (value[i] < low || value[i] > high[i]) faults = printf(errors[i], high[i]);
    }
}

int main(void) {
    static int path[100000][3];
    const char *names[] = {"West", "East", "North", "South"};
    int city[2], start[2], trials[2], ten[] = {10, 10};
    float sum = 0;
    srand(1);
    ask("City size in X, Y  (# blocks >= 2 and <= 10): ", 2, city, 2, ten,
        (const char *[]){"# X blocks must be >= 2 and <= %d\n", "# Y blocks must be >= 2 and <= %d\n"});
    ask("Starting position (X Y): ", 2, start, 1, (int[]){city[0] - 1, city[1] - 1},
        (const char *[]){"Starting X position must satisfy (1 <= X <= %d)\n",
                         "Starting Y position must satisfy (1 <= Y <= %d)\n"});
    ask("Number of trials: ", 1, trials, 1, ten, (const char *[]){"Number of trials must be > 0 and <= %d\n"});
    for (int done = 0; done < trials[0]; done++) {
        int at[] = {start[0], start[1]}, steps = 0;
        do {
            int way = rand() & 3;
            at[way / 2] += way % 3 ? 1 : -1;
            path[steps][0] = way, path[steps][1] = at[0], path[steps++][2] = at[1];
        } while (at[0] % city[0] && at[1] % city[1]);
        printf("Trial # %d Start : %d %d\n", done + 1, start[0], start[1]);
        for (int i = 0; i < steps; i++) printf("  %s: %d %d\n", names[path[i][0]], path[i][1], path[i][2]);
        printf("Trial # %d total steps : %d\n", done + 1, steps);
        sum += steps;
    }
    printf("Average # of steps over %d %s: %.2f\n", trials[0], trials[0] > 1 ? "trials" : "trial", sum / trials[0]);
    return 7;
}
