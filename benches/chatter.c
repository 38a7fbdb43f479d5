/* Usage: chatter COUNT [echo]. A mouse that asks about a wall so many times.
   With "echo" it talks to a bare echo loop of its own, which is the cost of the pipes alone. */
#include <stdlib.h>
#include <unistd.h>

int main(int argc, char **argv) {
    int commands[2] = {-1, STDOUT_FILENO}, replies[2] = {STDIN_FILENO, -1};
    char line[64];
    if (argc < 2) return 2;
    if (argc > 2) {
        if (pipe(commands) != 0 || pipe(replies) != 0) return 1;
        if (fork() == 0) {
            close(commands[1]);
            while (read(commands[0], line, sizeof line) > 0 && write(replies[1], "true\n", 5) > 0) {}
            return 0;
        }
    }
    for (long left = atol(argv[1]); left > 0; left--)
        if (write(commands[1], "wallFront\n", 10) < 0 || read(replies[0], line, sizeof line) <= 0)
            return 1;
    return 0;
}
