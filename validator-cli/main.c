/* `backflow validate` as a program of its own, which needs none of the server's libraries. */
#include <stdio.h>

#include "validator-cli/terminal.h"
#include "validator-cli/validate_command.h"

int main(int argc, char **argv) {
    if (argc == 2 && string_equals(argv[1], "--version")) {
        puts("backflow-validate " BACKFLOW_VERSION);
        return EXIT_SUCCESS;
    }
    terminal_start("backflow-validate");
    return validate_command_run(argc, argv);
}
