// A solution that takes more and more memory. It gives up at 3 GiB, to spare the machine.

#include <stdlib.h>
#include <string.h>

int main(void) {
    for (int mebibytes = 0; mebibytes < 3072; mebibytes++) {
        memset(malloc(1 << 20), 1, 1 << 20);
    }
}
