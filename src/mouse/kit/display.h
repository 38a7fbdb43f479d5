/* The micromouse display. Build a program with: cc main.c display.c
 *
 * Rows and y count from 0 in the south. Columns and x count from 0 in the west.
 * A wall is 1 if it is there and 0 if it is not.
 * A wrong argument or a missing file gives a message, and the program goes on.
 * A function is available at every level, unless its comment says otherwise. */
#ifndef DISPLAY_H
#define DISPLAY_H

#define MAXR 16 /* rows in the maze */
#define MAXC 16 /* columns in the maze */

/* Another header, such as curses.h or windows.h, may have defined these. */
#ifndef TRUE
#define TRUE 1
#endif
#ifndef FALSE
#define FALSE 0
#endif

/* The values of dir in show_mouse. */
#define NORTH 0
#define EAST 1
#define WEST 2
#define SOUTH 3
#define CRASH 4

#ifdef __cplusplus
extern "C" {
#endif

/* Call this first, and again after clear_screen to start afresh.
 * Level 0 draws maze.dat, and higher levels draw maze.template. Levels 0 and 1 also keep maze.dat
 * for lvl0_get_walls. Both files are read from the current folder.
 * From here on, getchar() gives each key as it is pressed, and does not echo it. */
void init_display(int level);

/* Moves the mouse to a cell, facing dir. CRASH draws it as an X. */
void show_mouse(int dir, int row, int col);

/* Replaces a message line, from 0 to 10, under the maze. The first 64 characters are shown. */
void write_message(char str[], int line);

/* Clears the screen, and gives the terminal back as it was.
 * If the output is not a terminal, this prints the last screen as plain text. */
void clear_screen(void);

/* Shows a position under X and Y. Note that y comes first. */
void show_position(int y, int x);

/* Shows a number under CELLS. Available from level 1. */
void show_cells(int cells);

/* Shows a number under UNIQUE CELLS. Available from level 2. */
void show_unique_cells(int cells);

/* Draws the walls that the mouse sees, under MOUSE CAM. */
void mouse_cam(int left, int front, int right);

/* Stores a cell's walls, as maze.dat has them, through the four pointers.
 * Available only at levels 0 and 1: above them, your program reads the maze itself. */
void lvl0_get_walls(int y, int x, int *North, int *East, int *West, int *South);

/* Draws each wall of a cell that is given as 1, and erases each that is given as 0.
 * The border of the maze is never erased. Available from level 1. */
void put_walls(int y, int x, int North, int East, int West, int South);

#ifdef __cplusplus
}
#endif

#endif
