/* Linked beside a submission, this takes the place of the C library's rand, srand and fopen.
   A definition in the program itself wins with every linker, so no linker option is needed.
   For the same reason, this file calls nothing that a student might define, such as open or mmap. */
#undef _FILE_OFFSET_BITS
#undef _FORTIFY_SOURCE
#ifndef _WIN32
#undef _POSIX_C_SOURCE
#define _POSIX_C_SOURCE 200809L
#define _LARGEFILE64_SOURCE 1
#endif
#include <fcntl.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#ifdef _WIN32
#include <io.h>
#include <windows.h>
#define open_file _open
#else
#include <sys/mman.h>
#define open_file(...) openat(AT_FDCWD, __VA_ARGS__)
#endif
#ifdef __GLIBC__
#define mmap mmap64
#endif

#include "shim.h"

volatile struct island_escape_file *shared;

static uint64_t state;
static uint32_t history[31];
static unsigned oldest;

static uint32_t next_of_glibc(void) {
    uint32_t sum = history[oldest] += history[(oldest + 28) % 31];
    oldest = (oldest + 1) % 31;
    return sum >> 1;
}

static void restart(uint32_t seed) {
    int64_t word = seed ? (int32_t)seed : 1;
    int i;
    state = shared->source == MUSL ? (uint32_t)(seed - 1) : seed;
    if (shared->source != GLIBC) return;
    for (i = 0; i < 31; i++) {
        history[i] = (uint32_t)word;
        word = 16807 * (word % 127773) - 2836 * (word / 127773);
        if (word < 0) word += 2147483647;
    }
    oldest = 3;
    for (i = 0; i < 310; i++) next_of_glibc();
}

__attribute__((constructor)) static void begin(void) {
    int file = open_file("shim.dat", O_RDWR);
#ifdef _WIN32
    HANDLE mapping = CreateFileMappingA((HANDLE)_get_osfhandle(file), NULL, PAGE_READWRITE, 0, 0, NULL);
    shared = MapViewOfFile(mapping, FILE_MAP_WRITE, 0, 0, 0);
    if (shared == NULL) _exit(1);
#else
    FILE *stream = fdopen(file, "r");
    if (stream == NULL || fseek(stream, 0, SEEK_END) != 0) _exit(1);
    shared = mmap(NULL, (size_t)ftell(stream), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (shared == MAP_FAILED) _exit(1);
#endif
    if (!shared->is_buffered) setvbuf(stdout, NULL, _IONBF, 0);
    restart(1);
    shared->has_started = 1;
}

uint32_t island_escape_address(const void *returns_to) {
#ifdef _WIN32
    extern char __ImageBase;
    return (uint32_t)((const char *)returns_to - &__ImageBase) + 0x400000 - 1;
#else
    return (uint32_t)(uintptr_t)returns_to - 1;
#endif
}

void island_escape_note(uint32_t kind, const void *returns_to) {
    static uint32_t since_draw;
    volatile uint32_t *event = shared->events[shared->event_count++ % EVENTS];
    event[0] = kind;
    event[1] = island_escape_address(returns_to);
    if (kind == shared->stop_at && --shared->stop_count == 0) _exit(1);
    since_draw = kind == DRAW ? 0 : since_draw + 1;
    if (shared->stop_at == AFTER_STEP && shared->draws >= shared->stop_count) {
        if (shared->draws > shared->stop_count || since_draw == EVENTS / 2) _exit(1);
    }
    /* A trace of an endless loop ends at a count, so that it names the same line every time. */
    if (since_draw > (shared->draws || shared->stop_at != AT_END ? 1u << 21 : 1u << 16)) _exit(1);
}

/* A symbol's low three bits are the value's remainder by 8. The next two choose among values. */
static int value_of(int symbol) {
    int remainder = symbol % 8;
    switch (symbol / 8) {
    case 0: /* Its remainders by 7 and by 9, and its top three bits, agree with that by 8. */
        return remainder + 504 * (RAND_MAX / 504 / 16 * (2 * remainder + 1));
    case 1:
        return remainder;
    case 2:
        return RAND_MAX - 7 + remainder;
    default:
        return 8 * 1237 + remainder;
    }
}

int rand(void) {
    uint32_t index = shared->draws;
    if (index == shared->draw_limit) _exit(1);
    shared->draws = index + 1;
    NOTE(DRAW);
    switch (shared->source) {
    case GLIBC:
        return (int)next_of_glibc();
    case MSVC:
        state = state * 214013 + 2531011;
        return (int)(state >> 16 & 0x7FFF);
    case MACOS:
        state = (state ? state : 123459876) * 16807 % 2147483647;
        return (int)state;
    case MUSL:
        state = state * 6364136223846793005u + 1;
        return (int)(state >> 33);
    default:
        return value_of(shared->script[index % shared->script_length]);
    }
}

/* A script goes on whatever the seed, so a wrong seed disturbs no other experiment. */
void srand(unsigned seed) {
    NOTE(SEEDING);
    if (shared->seedings++ == 0) {
        shared->first_seed = seed;
        shared->draws_before_seeding = shared->draws;
    }
    restart(shared->has_fixed_seed ? shared->fixed_seed : seed);
}

FILE *fopen(const char *name, const char *mode) {
    int flags = strchr(mode, '+') ? O_RDWR : mode[0] == 'r' ? O_RDONLY : O_WRONLY, file;
    if (mode[0] == 'r') {
        char *log = (char *)shared->names_read;
        NOTE(OPENING);
        if (name) snprintf(log + strlen(log), NAME_BYTES - strlen(log), "%s\n", name);
        if (shared->redirect_fopen_to[0]) name = (const char *)shared->redirect_fopen_to;
    } else {
        flags |= O_CREAT | (mode[0] == 'a' ? O_APPEND : O_TRUNC);
    }
#ifdef _WIN32
    flags |= strchr(mode, 'b') ? O_BINARY : O_TEXT;
#endif
    file = name ? open_file(name, flags, 0666) : -1;
    return file < 0 ? NULL : fdopen(file, mode);
}

#ifdef __GLIBC__
FILE *fopen64(const char *name, const char *mode);
FILE *fopen64(const char *name, const char *mode) { return fopen(name, mode); }
#endif

/* A wrapper may preload a library, which the sanitizer would otherwise refuse. */
const char *__asan_default_options(void);
const char *__asan_default_options(void) {
    return "detect_leaks=0:allocator_may_return_null=1:"
           "verify_asan_link_order=0:include_if_exists=shim.asan";
}
