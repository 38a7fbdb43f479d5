/* Takes the place of the C library's printing, to see which call prints what.
   A call that prints at every step is muted after a while, so that the run can reach its tables. */
#undef _FORTIFY_SOURCE
#define __NO_INLINE__ 1
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "shim.h"

#undef putc
#undef putchar
#define CALLER __builtin_return_address(0)
/* A student's own function of the same name wins. */
#ifdef _WIN32
#define WEAK
#else
#define WEAK __attribute__((weak))
#endif

/* The first print after a draw counts 16. Further prints count 1, so that tables are not muted. */
enum { MOST_CALLS = 128, WEIGHT_AFTER_DRAW = 16, MOST_MUTED_WITHOUT_DRAW = 1 << 18 };

/* The depth of the stack tells apart the uses of a student's own function for printing. */
static int is_muted(const void *caller) {
    static struct {
        const void *caller, *depth;
        uint32_t draws, weight;
    } calls[MOST_CALLS];
    const void *depth = __builtin_frame_address(0);
    int i = 0;
    while (i < MOST_CALLS && calls[i].caller && (calls[i].caller != caller || calls[i].depth != depth)) i++;
    if (i == MOST_CALLS || !shared || !shared->most_prints) return 0;
    uint32_t limit = WEIGHT_AFTER_DRAW * shared->most_prints;
    calls[i].weight += calls[i].draws == shared->draws ? 1 : WEIGHT_AFTER_DRAW;
    if (calls[i].draws != shared->draws && calls[i].weight > limit) calls[i].weight = limit + 1;
    calls[i].caller = caller;
    calls[i].depth = depth;
    calls[i].draws = shared->draws;
    if (calls[i].weight <= limit) return 0;

    shared->has_muted = 1;
    if (shared->stop_at == MUTING) island_escape_note(MUTING, caller);
    shared->prints_for_ever = calls[i].weight > limit + MOST_MUTED_WITHOUT_DRAW;
    if (shared->prints_for_ever) _Exit(1);
    return 1;
}

static int print_values(const void *caller, FILE *stream, const char *format, va_list values) {
    if ((stream == stdout || stream == stderr) && is_muted(caller)) return 1;
    int length = vfprintf(stream, format, values);
    if (IS_TRACING && shared->stop_at == PRINTING && stream == (shared->watches_stderr ? stderr : stdout)) {
        for (int i = 0; i < length; i++) {
            if (shared->stop_count == 1) island_escape_note(PRINTING, caller);
            shared->stop_count--;
        }
    }
    return length;
}

#define PRINT_TO(caller, stream)                               \
    va_list values;                                            \
    va_start(values, format);                                  \
    int length = print_values(caller, stream, format, values); \
    va_end(values);                                            \
    return length

static int print(const void *caller, FILE *stream, const char *format, ...) { PRINT_TO(caller, stream); }

static int print_byte(const void *caller, FILE *stream, int byte) {
    return print(caller, stream, "%c", byte) < 0 ? EOF : (unsigned char)byte;
}

/* MinGW's header defines these two itself. */
#ifndef __MINGW32__
WEAK int printf(const char *format, ...) { PRINT_TO(CALLER, stdout); }
WEAK int fprintf(FILE *stream, const char *format, ...) { PRINT_TO(CALLER, stream); }
#endif
WEAK int puts(const char *text) { return print(CALLER, stdout, "%s\n", text); }
WEAK int fputs(const char *text, FILE *stream) { return print(CALLER, stream, "%s", text); }
WEAK int putchar(int byte) { return print_byte(CALLER, stdout, byte); }
WEAK int putc(int byte, FILE *stream) { return print_byte(CALLER, stream, byte); }
WEAK int fputc(int byte, FILE *stream) { return print_byte(CALLER, stream, byte); }
