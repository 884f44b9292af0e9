// A right answer to the solved board, after 1.2 s of work, or with an argument 1.2 s of sleep.

#include <stdio.h>
#include <windows.h>

static unsigned long long ticks_used(void) {
    FILETIME creation, exit, kernel, user;
    GetProcessTimes(GetCurrentProcess(), &creation, &exit, &kernel, &user);
    return (unsigned long long)kernel.dwLowDateTime + user.dwLowDateTime;
}

int main(int argc, char **argv) {
    if (argc > 1) {
        Sleep(1200);
    }
    while (argc == 1 && ticks_used() < 12000000) {
    }
    puts("Case 1: 0");
}
