/* The C library's tmpfile() uses /tmp, which the sandbox forbids. This one uses the run's folder. */
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>

__attribute__((weak)) FILE *tmpfile(void) {
    char name[] = "tmpfile-XXXXXX";
    int file = mkstemp(name);

    return file < 0 || remove(name) != 0 ? NULL : fdopen(file, "w+");
}
