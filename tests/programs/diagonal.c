/* A mouse for the mms protocol that takes a staircase in one diagonal: half a step to the
   start's north edge, north-east as far as it can see, then north into the cell's centre. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char reply[32];

static const char *ask(const char *command, int distance) {
    if (distance > 0) printf("%s %d\n", command, distance);
    else puts(command);
    fflush(stdout);
    if (fgets(reply, sizeof reply, stdin) == NULL) exit(1);
    return reply;
}

int main(void) {
    ask("moveForwardHalf", 1);
    ask("turnRight45", 0);
    int clear = 0;
    while (strcmp(ask("wallFront", clear + 1), "false\n") == 0) clear++;
    ask("moveForwardHalf", clear);
    ask(clear % 2 == 0 ? "turnLeft45" : "turnRight45", 0);
    ask("moveForwardHalf", 1);
    fprintf(stderr, "score %s", ask("getStat score", 0));
    return 0;
}
