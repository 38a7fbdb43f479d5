/* ---- The terminal: all that differs between systems ---- */

#include <signal.h>
#include <stddef.h>

static volatile sig_atomic_t is_open, must_repaint;
static int has_screen;

static void restore_keys(void);

static void restore_keys_and_die(int number) {
    if (is_open) restore_keys();
    signal(number, SIG_DFL);
    raise(number);
}

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>

static DWORD saved_mode;
static int has_keyboard;

static void take_terminal(void) {
    static const int endings[] = {SIGINT, SIGBREAK, SIGTERM, SIGABRT, SIGSEGV, SIGFPE, SIGILL};
    const DWORD escape_codes = 4; /* older MinGW headers have no name for it */
    HANDLE keys = GetStdHandle(STD_INPUT_HANDLE), screen = GetStdHandle(STD_OUTPUT_HANDLE);
    DWORD mode;
    has_screen = GetConsoleMode(screen, &mode) && SetConsoleMode(screen, mode | escape_codes);
    has_keyboard = GetConsoleMode(keys, &saved_mode);
    if (!has_keyboard) return;
    SetConsoleMode(keys, saved_mode & ~(DWORD)(ENABLE_LINE_INPUT | ENABLE_ECHO_INPUT));
    _setmode(0, _O_BINARY); /* text mode would hold Enter back until the next key */
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
        void (*own)(int) = signal(endings[i], restore_keys_and_die);
        if (own != SIG_DFL) signal(endings[i], own);
    }
}

static void restore_keys(void) {
    if (!has_keyboard) return;
    SetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), saved_mode);
    _setmode(0, _O_TEXT);
}

static void measure_window(int *width, int *height) {
    CONSOLE_SCREEN_BUFFER_INFO info;
    if (!GetConsoleScreenBufferInfo(GetStdHandle(STD_OUTPUT_HANDLE), &info)) return;
    *width = info.srWindow.Right - info.srWindow.Left + 1;
    *height = info.srWindow.Bottom - info.srWindow.Top + 1;
}
#else
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

static struct termios saved_mode;
static int has_keyboard;

/* Also the handler for coming back after Ctrl-Z. */
static void read_single_keys(int unused) {
    struct termios mode = saved_mode;
    (void)unused;
    mode.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    mode.c_cc[VMIN] = 1;
    mode.c_cc[VTIME] = 0;
    if (is_open && has_keyboard) tcsetattr(STDIN_FILENO, TCSANOW, &mode);
    must_repaint = 1;
}

/* A handler that the program has set itself is kept. */
static void handle(int number, void (*handler)(int)) {
    struct sigaction action;
    if (sigaction(number, NULL, &action) != 0 || action.sa_handler != SIG_DFL) return;
    action.sa_handler = handler;
    action.sa_flags = SA_ONSTACK | SA_RESTART;
    sigaction(number, &action, NULL);
}

static void take_terminal(void) {
    static const int endings[] = {SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGPIPE, SIGALRM,
                                  SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP};
    static char spare[1 << 17]; /* endless recursion leaves no stack for a handler */
    stack_t stack = {.ss_sp = spare, .ss_size = sizeof spare, .ss_flags = 0};
    has_screen = isatty(STDOUT_FILENO);
    has_keyboard = tcgetattr(STDIN_FILENO, &saved_mode) == 0;
    if (!has_keyboard) return;
    sigaltstack(&stack, NULL);
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++)
        handle(endings[i], restore_keys_and_die);
    handle(SIGCONT, read_single_keys);
    read_single_keys(0);
}

static void restore_keys(void) {
    if (has_keyboard) tcsetattr(STDIN_FILENO, TCSANOW, &saved_mode);
}

static void measure_window(int *width, int *height) {
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_row == 0) return;
    *width = size.ws_col;
    *height = size.ws_row;
}
#endif

