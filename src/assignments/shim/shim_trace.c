/* Linked into the traced build, this logs where the program goes. The compiler calls these functions at
   each block, comparison and call. */
#undef _FORTIFY_SOURCE
#include <stdio.h>

#include "shim.h"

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

/* This version notes a buffer that is full before the end of a line. */
char *fgets(char *line, int size, FILE *stream) {
    int length = 0, byte = 0;
    while (length < size - 1 && byte != '\n' && (byte = fgetc(stream)) != EOF) line[length++] = (char)byte;
    if (size < 1 || (length == 0 && byte == EOF)) return NULL;
    line[length] = '\0';
    if (IS_TRACING && !shared->full_buffer_size && length == size - 1 && byte != '\n') {
        shared->full_buffer_size = (uint32_t)size;
        shared->full_buffer_call = island_escape_address(__builtin_return_address(0));
    }
    return line;
}
