// Runs a command with a standard input like Git Bash's terminal: a pipe, known only by its name.

#include <windows.h>

int main(int argc, char **argv) {
    SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};
    const char *name = "\\\\.\\pipe\\msys-0123456789abcdef-pty0-from-master";
    STARTUPINFOA start = {
        .cb = sizeof start,
        .dwFlags = STARTF_USESTDHANDLES,
        .hStdInput = CreateNamedPipeA(name, PIPE_ACCESS_INBOUND, 0, 1, 0, 0, 0, &inherited),
        .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
        .hStdError = GetStdHandle(STD_ERROR_HANDLE),
    };
    PROCESS_INFORMATION child;
    if (argc != 2 || !CreateProcessA(NULL, argv[1], NULL, NULL, TRUE, 0, NULL, NULL, &start, &child)) {
        return 1;
    }
    return WaitForSingleObject(child.hProcess, INFINITE);
}
