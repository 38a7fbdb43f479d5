/* A mouse for the mms protocol that follows the left wall. Like most, it never stops. */
#include <stdio.h>
#include <string.h>

static int ask(const char *command) {
    char reply[32] = "";
    puts(command);
    fflush(stdout);
    return fgets(reply, sizeof reply, stdin) != NULL && strcmp(reply, "true\n") == 0;
}

int main(void) {
    fputs("following the left wall\n", stderr);
    puts("setColor 0 0 G");
    puts("setText 0 0 go");
    for (;;) {
        if (ask("wasReset")) ask("ackReset");
        if (!ask("wallLeft")) ask("turnLeft");
        while (ask("wallFront")) ask("turnRight");
        ask("moveForward");
    }
}
