/* The micromouse display, in C99 with ANSI escape codes. display.h describes each function. */
#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE /* -std=c99 would hide the terminal and signal calls */
#endif
#include "display.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "terminal.h"

/* ---- Drawing ---- */

enum { MAZE_LINES = 2 * MAXR + 1, MAZE_WIDTH = 4 * MAXC + 1, COMPACT_LINES = MAXR + 1 };
enum { MESSAGES = 11, MESSAGE_WIDTH = 64, PANEL_COLUMN = MAZE_WIDTH + 2 };
enum { WIDTH = 80, HEIGHT = MAZE_LINES + MESSAGES + 2, LEAST_HEIGHT = COMPACT_LINES + 3 };

typedef char Drawing[MAZE_LINES][MAZE_WIDTH];
typedef char Line[WIDTH + 1];

/* All that init_display starts afresh. */
static struct {
    int level, y, x, cells, unique_cells, left, front, right, mouse_row, mouse_col;
    char mouse; /* 0 until show_mouse */
    Drawing maze, shown;
    Line messages[MESSAGES], problem;
} state;

static void draw_maze_line(Line line, int index, int is_compact) {
    int source = is_compact && index > 0 ? 2 * index - 1 : index;
    memcpy(line, state.shown[source], MAZE_WIDTH);
    /* In the compact drawing, a cell's line also shows its south wall. */
    for (int i = 0; is_compact && i < MAZE_WIDTH; i++) {
        if (i % 4 != 0) line[i] = state.shown[2 * index][i] == ' ' ? ' ' : '_';
        else if (line[i] != '|') line[i] = '.';
    }
    if (state.mouse && source == 2 * (MAXR - state.mouse_row) - 1)
        line[4 * state.mouse_col + 2] = state.mouse;
}

/* Fills in the lines for a window of this size, and gives their number. */
static int compose(Line lines[HEIGHT], int width, int height) {
    int is_compact = height < MAZE_LINES + 5, count = is_compact ? COMPACT_LINES : MAZE_LINES;
    int last = (height < HEIGHT ? height : HEIGHT) - 2, hidden = 0;
    char panel[MAZE_LINES][32] = {"X    Y", "", "", "CELLS", "", "", "UNIQUE CELLS", "", "",
                                  "MOUSE CAM"};
    if (width < WIDTH || height < LEAST_HEIGHT) {
        sprintf(lines[0], "Window too small:");
        sprintf(lines[1], "it needs %dx%d.", WIDTH, LEAST_HEIGHT);
        return 2;
    }
    sprintf(panel[1], "%-4d %d", state.x, state.y);
    sprintf(panel[4], "%d", state.cells);
    sprintf(panel[7], "%d", state.unique_cells);
    sprintf(panel[10], "  +%s+", state.front ? "---" : "   ");
    sprintf(panel[11], "  %c ^ %c", state.left ? '|' : ' ', state.right ? '|' : ' ');
    sprintf(panel[12], "  +   +");
    for (int i = 0; i < count; i++) {
        sprintf(lines[i], "%*s%.12s", PANEL_COLUMN, "", panel[i]);
        draw_maze_line(lines[i], i, is_compact);
    }
    /* Where the message lines do not all fit, the empty ones are left out. */
    for (int i = 0, all_fit = count + MESSAGES <= last; i < MESSAGES; i++) {
        if (!all_fit && !state.messages[i][0]) continue;
        if (count < last) strcpy(lines[count++], state.messages[i]);
        else hidden++;
    }
    if (state.problem[0]) strcpy(lines[last], state.problem);
    else if (hidden) sprintf(lines[last], "Window too small for %d more message lines.", hidden);
    else if (is_compact) sprintf(lines[last], "Small window: the full-size display needs %dx%d.", WIDTH, HEIGHT);
    return last + 1;
}

/* Writes the lines that have changed, and leaves the cursor below them. */
static void repaint(void) {
    static Line painted[HEIGHT];
    static int painted_width, painted_height;
    Line lines[HEIGHT] = {""};
    int width = WIDTH, height = HEIGHT, count;
    if (!is_open || !has_screen) return;
    measure_window(&width, &height);
    if (must_repaint || width != painted_width || height != painted_height) {
        fputs("\033[H\033[2J", stdout);
        memset(painted, 0, sizeof painted);
        must_repaint = 0;
        painted_width = width;
        painted_height = height;
    }
    count = compose(lines, width, height);
    for (int i = 0; i < count; i++)
        if (strcmp(lines[i], painted[i]) != 0)
            printf("\033[%dH%.*s\033[K", i + 1, width - 1, lines[i]);
    memcpy(painted, lines, sizeof painted);
    printf("\033[%dH", count + 1);
    fflush(stdout);
}

static void print_plainly(void) {
    Line lines[HEIGHT] = {""};
    int count = compose(lines, WIDTH, HEIGHT);
    while (!lines[count - 1][0]) count--;
    for (int i = 0; i < count; i++) {
        int length = (int)strlen(lines[i]);
        while (length > 0 && lines[i][length - 1] == ' ') length--;
        printf("%.*s\n", length, lines[i]);
    }
}

/* ---- Checking arguments and reading files ---- */

/* Shows a problem under the messages, or on stderr where there is no screen. Gives 0. */
static int report(const char *format, ...) {
    Line text;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (!(is_open && has_screen) && strcmp(text, state.problem) != 0) fprintf(stderr, "%s\n", text);
    strcpy(state.problem, text);
    repaint();
    return 0;
}

static int check_open(const char *function) {
    return is_open || report("%s: call init_display first", function);
}

static int check_cell(const char *function, int y, int x) {
    if (y >= 0 && y < MAXR && x >= 0 && x < MAXC) return check_open(function);
    return report("%s: y=%d, x=%d is outside the maze (0 to %d)", function, y, x, MAXR - 1);
}

/* A byte as one printable character. It gives 0 for the later bytes of a UTF-8 character. */
static char printable(unsigned char byte) {
    return byte <= ' ' ? ' ' : byte <= '~' ? (char)byte : (byte & 0xC0) == 0x80 ? 0 : '?';
}

/* Reads the lines that are as wide as a maze, so a title or an empty line does no harm. Any
 * character but a space at the middle of a side is a wall. A bad file leaves only the border. */
static void load(const char *name, Drawing drawing) {
    char rows[MAZE_LINES + 1][MAZE_WIDTH];
    int count = 0, length = 0, width = 0, byte = 0;
    FILE *file = fopen(name, "rb");
    if (!file) report("init_display: cannot open %s: %s", name, strerror(errno));
    for (long size = 0; file && byte != EOF && count <= MAZE_LINES && size < 1L << 20; size++) {
        byte = getc(file);
        if (byte == '\n' || byte == '\r' || byte == EOF) {
            count += width == MAZE_WIDTH;
            length = width = 0;
        } else if (byte == 0 || (size < 2 && byte >= 0xEF)) {
            continue; /* the zeros of UTF-16, or a byte-order mark */
        } else if (printable((unsigned char)byte)) {
            if (length < MAZE_WIDTH) rows[count][length] = printable((unsigned char)byte);
            length++;
            if (byte > ' ') width = length;
        }
    }
    if (file) fclose(file);
    if (file && count != MAZE_LINES)
        report("init_display: %s needs %d lines of %d characters", name, MAZE_LINES, MAZE_WIDTH);
    for (int row = 0; row < MAZE_LINES; row++)
        for (int i = 0; i < MAZE_WIDTH; i++) {
            int is_border = row % (2 * MAXR) == 0 || i % (4 * MAXC) == 0;
            int middle = i % 4 == 0 ? i : i / 4 * 4 + 2;
            int is_wall = is_border || (count == MAZE_LINES && rows[row][middle] != ' ');
            if (row % 2 == 0) drawing[row][i] = i % 4 == 0 ? '+' : is_wall ? '-' : ' ';
            else drawing[row][i] = i % 4 == 0 && is_wall ? '|' : ' ';
        }
}

/* ---- The functions of display.h ---- */

/* At exit the last screen stays visible. */
static void close_display(void) {
    if (!is_open) return;
    is_open = 0;
    restore_keys();
    if (!has_screen) print_plainly();
    fflush(stdout);
}

void init_display(int level) {
    static int closes_at_exit;
    if (!closes_at_exit) closes_at_exit = atexit(close_display) == 0;
    if (is_open) restore_keys();
    memset(&state, 0, sizeof state);
    memset(state.shown, ' ', sizeof state.shown);
    state.level = level;
    is_open = must_repaint = 1;
    take_terminal();
    if (level > 0) load("maze.template", state.shown);
    if (level <= 1) load("maze.dat", state.maze);
    if (level <= 0) memcpy(state.shown, state.maze, sizeof state.shown);
    repaint();
}

void clear_screen(void) {
    int was_shown = is_open && has_screen;
    if (was_shown) fputs("\033[H\033[2J", stdout);
    close_display();
    if (was_shown && state.problem[0]) fprintf(stderr, "%s\n", state.problem);
}

void show_mouse(int dir, int row, int col) {
    if (!check_cell("show_mouse", row, col)) return;
    state.mouse_row = row;
    state.mouse_col = col;
    state.mouse = dir >= NORTH && dir <= CRASH ? "^><vX"[dir] : '?';
    if (state.mouse == '?') report("show_mouse: dir is %d, and must be from 0 to 4", dir);
    repaint();
}

void write_message(char str[], int line) {
    int length = 0;
    if (!check_open("write_message")) return;
    if (!str || line < 0 || line >= MESSAGES) {
        if (str) report("write_message: line is %d, and must be from 0 to 10", line);
        else report("write_message: str is NULL");
        return;
    }
    for (; *str && length < MESSAGE_WIDTH; str++)
        if ((state.messages[line][length] = printable((unsigned char)*str))) length++;
    while (length > 0 && state.messages[line][length - 1] == ' ') length--;
    state.messages[line][length] = '\0';
    repaint();
}

void show_position(int y, int x) {
    if (!check_cell("show_position", y, x)) return;
    state.y = y;
    state.x = x;
    repaint();
}

void show_cells(int cells) {
    if (check_open("show_cells")) state.cells = cells;
    repaint();
}

void show_unique_cells(int cells) {
    if (check_open("show_unique_cells")) state.unique_cells = cells;
    repaint();
}

void mouse_cam(int left, int front, int right) {
    if (!check_open("mouse_cam")) return;
    state.left = left;
    state.front = front;
    state.right = right;
    repaint();
}

/* After a wrong call every wall is 1, which keeps the mouse where it is. */
void lvl0_get_walls(int y, int x, int *North, int *East, int *West, int *South) {
    int is_valid = check_cell("lvl0_get_walls", y, x) &&
                   (state.level <= 1 || report("lvl0_get_walls: it is only for levels 0 and 1"));
    int row = is_valid ? 2 * (MAXR - y) - 1 : 0;
    if (!North || !East || !West || !South) report("lvl0_get_walls: a pointer is NULL");
    if (North) *North = !is_valid || state.maze[row - 1][4 * x + 2] != ' ';
    if (East) *East = !is_valid || state.maze[row][4 * x + 4] != ' ';
    if (West) *West = !is_valid || state.maze[row][4 * x] != ' ';
    if (South) *South = !is_valid || state.maze[row + 1][4 * x + 2] != ' ';
}

void put_walls(int y, int x, int North, int East, int West, int South) {
    if (!check_cell("put_walls", y, x)) return;
    int row = 2 * (MAXR - y) - 1;
    /* The border is always there, so it is never erased. */
    memset(&state.shown[row - 1][4 * x + 1], North || y == MAXR - 1 ? '-' : ' ', 3);
    memset(&state.shown[row + 1][4 * x + 1], South || y == 0 ? '-' : ' ', 3);
    state.shown[row][4 * x + 4] = East || x == MAXC - 1 ? '|' : ' ';
    state.shown[row][4 * x] = West || x == 0 ? '|' : ' ';
    repaint();
}
