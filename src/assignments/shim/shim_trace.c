/* Linked into the traced build, this logs where the program goes. The compiler calls the functions for
   blocks, comparisons and calls, and the linker's --wrap sends printing and fgets here. */
#undef _FORTIFY_SOURCE
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "shim.h"

#define shared island_escape_shared

void __sanitizer_cov_trace_pc(void) { NOTE(BLOCK); }

#define COMPARISON(name, type) \
    void __sanitizer_cov_trace_##name(type one, type other) { NOTE(one == other ? EQUAL : UNEQUAL); }
COMPARISON(cmp1, uint8_t)
COMPARISON(cmp2, uint16_t)
COMPARISON(cmp4, uint32_t)
COMPARISON(cmp8, uint64_t)
COMPARISON(const_cmp1, uint8_t)
COMPARISON(const_cmp2, uint16_t)
COMPARISON(const_cmp4, uint32_t)
COMPARISON(const_cmp8, uint64_t)
COMPARISON(cmpf, float)
COMPARISON(cmpd, double)

void __sanitizer_cov_trace_switch(uint64_t value, void *cases) {
    (void)value, (void)cases;
    NOTE(UNEQUAL);
}

void __cyg_profile_func_enter(void *function, void *returns_to) {
    (void)function;
    if (!IS_TRACING) return;
    shared->stack[shared->depth++ % STACK_CALLS] = island_escape_address(returns_to);
    island_escape_note(CALL, returns_to);
}

void __cyg_profile_func_exit(void *function, void *returns_to) {
    (void)function;
    if (!IS_TRACING) return;
    shared->depth--;
    island_escape_note(RETURN, returns_to);
}

static int is_watched(const char *text) {
    return IS_TRACING && shared->stop_at == PRINTING && strstr(text, (const char *)shared->watched_text);
}

static int print(FILE *stream, const char *format, va_list values, const void *returns_to) {
    if (IS_TRACING) {
        char text[NAME_BYTES];
        va_list copy;
        va_copy(copy, values);
        vsnprintf(text, sizeof text, format, copy);
        va_end(copy);
        if (is_watched(text)) island_escape_note(PRINTING, returns_to);
    }
    return vfprintf(stream, format, values);
}

#define PRINT_TO(stream)                                                 \
    va_list values;                                                      \
    int length;                                                          \
    va_start(values, format);                                            \
    length = print(stream, format, values, __builtin_return_address(0)); \
    va_end(values);                                                      \
    return length

int __wrap_printf(const char *format, ...) { PRINT_TO(stdout); }

int __wrap_fprintf(FILE *stream, const char *format, ...) { PRINT_TO(stream); }

int __real_puts(const char *text);
int __wrap_puts(const char *text) {
    if (is_watched(text)) NOTE(PRINTING);
    return __real_puts(text);
}

int __real_fputs(const char *text, FILE *stream);
int __wrap_fputs(const char *text, FILE *stream) {
    if (is_watched(text)) NOTE(PRINTING);
    return __real_fputs(text, stream);
}

char *__real_fgets(char *line, int size, FILE *stream);
char *__wrap_fgets(char *line, int size, FILE *stream) {
    char *result = __real_fgets(line, size, stream);
    if (IS_TRACING && result && !shared->full_buffer_size && (int)strlen(line) == size - 1 && !strchr(line, '\n')) {
        shared->full_buffer_size = (uint32_t)size;
        shared->full_buffer_call = island_escape_address(__builtin_return_address(0));
    }
    return result;
}
