/* Ends as Windows ends a program whose stack overflows. */
#include <windows.h>

int main(void) {
    ExitProcess(STATUS_STACK_OVERFLOW);
}
