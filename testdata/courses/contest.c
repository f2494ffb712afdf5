/* Reads each garden after its size, until 0 0. Every flower adds one to the cells around it. */
#include <stdio.h>
#include <string.h>

#define SIDE 100

static char rows[SIDE][SIDE + 1];
static int counts[SIDE + 2][SIDE + 2];

int main(void) {
    int height, width, number = 0;
    while (scanf("%d %d", &height, &width) == 2 && height > 0) {
        memset(counts, 0, sizeof counts);
        for (int y = 0; y < height; y++) {
            scanf("%s", rows[y]);
            for (int x = 0; x < width; x++)
                for (int near = 0; near < 9; near++) counts[y + near / 3][x + near % 3] += rows[y][x] == '*';
        }
        printf("Field #%d:\n", ++number);
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++)
                if (rows[y][x] != '*') rows[y][x] = '0' + counts[y + 1][x + 1];
            puts(rows[y]);
        }
        putchar('\n');
    }
    return 0;
}
