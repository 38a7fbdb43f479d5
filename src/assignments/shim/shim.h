/* One file, mapped into memory, holds both the shim's settings and its log. The log is therefore whole
   even after a crash or a kill. shared.rs writes and reads that file. */
#include <stdint.h>

enum { SCRIPT, GLIBC, MSVC, MACOS, MUSL };
enum { NAME_BYTES = 256, STACK_CALLS = 16, EVENTS = 1024 };
/* The kinds of event. NO_TRACE, AT_END and AFTER_STEP are only for `stop_at`. */
enum { NO_TRACE, AT_END, AFTER_STEP, DRAW, SEEDING, OPENING, PRINTING, MUTING, BLOCK, EQUAL, UNEQUAL, CALL, RETURN };

struct island_escape_file {
    uint32_t source, script_length, draw_limit, has_fixed_seed, fixed_seed, is_buffered;
    /* The program is ended at that many events of this kind. For PRINTING, the count is of bytes. */
    uint32_t stop_at, stop_count, watches_stderr;
    /* A call that has printed after this many different draws is muted. 0 mutes nothing. */
    uint32_t most_prints;

    uint32_t has_started, draws, seedings, first_seed, draws_before_seeding;
    /* The first fgets that filled its buffer before the line's end: the buffer's size, and the call. */
    uint32_t full_buffer_size, full_buffer_call;
    /* Whether a call was muted, and whether muted calls went on without end. */
    uint32_t has_muted, prints_for_ever;
    uint32_t depth, event_count;
    uint32_t stack[STACK_CALLS];
    /* The latest events, in a ring. Each is a kind and an address. */
    uint32_t events[EVENTS][2];
    /* Each name ends with a newline. */
    char names_read[NAME_BYTES];

    char redirect_fopen_to[NAME_BYTES];
    unsigned char script[];
};

extern volatile struct island_escape_file *island_escape_shared;
#define shared island_escape_shared

/* Turns a return address into that of the call, as it stands in the program's file. */
uint32_t island_escape_address(const void *returns_to);
void island_escape_note(uint32_t kind, const void *returns_to);

#define IS_TRACING (shared && shared->stop_at != NO_TRACE)
#define NOTE(kind) (IS_TRACING ? island_escape_note(kind, __builtin_return_address(0)) : (void)0)
