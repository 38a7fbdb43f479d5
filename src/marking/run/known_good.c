/* Built and run before any submission, to show that the compiler and the limits work. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    return printf("%.2f\n", sqrt((double)rand())) < 0;
}
