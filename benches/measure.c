/* Usage: measure COMMAND... Runs it, then prints its seconds and peak KiB on stderr.
   A child's peak includes its parent's at the fork, so the parent has to be this small. */
#include <spawn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>

extern char **environ;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

int main(int argc, char **argv) {
    pid_t child;
    int status;
    struct rusage usage;
    double start = now();
    if (argc < 2 || posix_spawn(&child, argv[1], NULL, NULL, argv + 1, environ) != 0) return 127;
    if (wait4(child, &status, 0, &usage) < 0) return 127;
    fprintf(stderr, "\n%.6f %ld\n", now() - start, usage.ru_maxrss);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 127;
}
