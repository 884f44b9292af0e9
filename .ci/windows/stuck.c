// A solution that never ends, and starts a child that never ends either.
// The child leaves a file `started`, and has a file `running` for as long as it lives.

#include <process.h>
#include <stdio.h>
#include <windows.h>

int main(int argc, char **argv) {
    if (argc == 1) {
        _spawnl(_P_NOWAIT, argv[0], "stuck", "child", NULL);
    } else if (fopen("running", "wD")) {  // With D, Windows deletes the file once it is closed.
        fopen("started", "w");
    }
    Sleep(INFINITE);
}
