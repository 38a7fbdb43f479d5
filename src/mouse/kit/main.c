/* An example: drive the mouse round the maze. Build it with: cc main.c display.c -o mouse */
#include <stdio.h>

#include "display.h"

/* The direction after a right turn, for each direction. */
static const int RIGHT_OF[] = {[NORTH] = EAST, [EAST] = SOUTH, [SOUTH] = WEST, [WEST] = NORTH};

int main(void) {
    int x = 0, y = 0, dir = NORTH, cells = 0, key;

    init_display(0);
    write_message("w forward, a left, d right, s turn round, q quit", 0);
    do {
        int walls[4];
        int right = RIGHT_OF[dir], back = RIGHT_OF[right], left = RIGHT_OF[back];

        lvl0_get_walls(y, x, &walls[NORTH], &walls[EAST], &walls[WEST], &walls[SOUTH]);
        show_mouse(dir, y, x);
        show_position(y, x);
        show_cells(cells);
        mouse_cam(walls[left], walls[dir], walls[right]);

        key = getchar();
        if (key == 'a') dir = left;
        if (key == 'd') dir = right;
        if (key == 's') dir = back;
        if (key == 'w' && !walls[dir]) {
            x += (dir == EAST) - (dir == WEST);
            y += (dir == NORTH) - (dir == SOUTH);
            cells++;
        }
    } while (key != 'q' && key != EOF);
    clear_screen();
    return 0;
}
