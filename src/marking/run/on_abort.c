/* Built with each C program on Windows. There abort() and a failed assert end with status 3, which
   a program may also return. This gives them the status of a crash: STATUS_FATAL_APP_EXIT. */
#include <signal.h>
#include <unistd.h>

static void end_as_crash(int number) {
    (void)number;
    _exit(0x40000015);
}

__attribute__((constructor)) static void catch_abort(void) {
    signal(SIGABRT, end_as_crash);
}
