#include <mysql.h>
#include <sodium.h>
#include <stdio.h>

#include "backend/app/cli/maintenance.h"
#include "validator-cli/validate_command.h"

extern const Subcommand adopt_command, archive_command, audit_command, backup_command,
    check_command, reset_password_command, restore_command, serve_command, unarchive_command;

static const Subcommand validate_command = {
    "validate",
    {"Check BPMN files, with no server", "检查 BPMN 文件（无需服务器）"},
    .run = validate_command_run};

static const Subcommand *const SUBCOMMANDS[] = {
    &adopt_command,
    &archive_command,
    &audit_command,
    &backup_command,
    &check_command,
    &reset_password_command,
    &restore_command,
    &serve_command,
    &unarchive_command,
    &validate_command,
    NULL,
};

static void print_usage(FILE *stream) {
    Language language = terminal_language();
    const Text head = {"Usage: backflow COMMAND [OPTION...]\n\nCommands:\n",
                       "用法：backflow 命令 [选项...]\n\n命令：\n"};
    const Text foot = {"\n`backflow COMMAND --help` lists a command's options.\n"
                       "`backflow --version` prints the version.\n",
                       "\n用 `backflow 命令 --help` 查看该命令的选项。\n"
                       "用 `backflow --version` 查看版本。\n"};
    fputs(text_in(head, language), stream);
    for (const Subcommand *const *command = SUBCOMMANDS; *command; command++) {
        fprintf(stream, "  %-16s%s\n", (*command)->name, text_in((*command)->summary, language));
    }
    fputs(text_in(foot, language), stream);
}

static int run(const Subcommand *command, int argc, char **argv) {
    g_autofree char *name = g_strconcat("backflow ", command->name, NULL);
    terminal_start(name);
    /* Starting these takes as long as validating a large model. */
    bool needs_libraries = command != &validate_command;
    if (needs_libraries && (sodium_init() < 0 || mysql_library_init(0, NULL, NULL) != 0)) {
        fputs("backflow: libsodium or MariaDB's client library did not start.\n", stderr);
        return EXIT_FAILURE;
    }
    return command->run ? command->run(argc, argv) : maintenance_run(command, argc, argv);
}

int main(int argc, char **argv) {
    const char *word = argc > 1 ? argv[1] : NULL;
    for (const Subcommand *const *command = SUBCOMMANDS; *command; command++) {
        if (string_equals(word, (*command)->name)) {
            return run(*command, argc - 1, argv + 1);
        }
    }
    if (string_equals(word, "--version")) {
        puts("backflow " BACKFLOW_VERSION);
        return EXIT_SUCCESS;
    }
    if (string_equals(word, "--help") || string_equals(word, "-h")) {
        print_usage(stdout);
        return EXIT_SUCCESS;
    }
    if (word) {
        const Text unknown = {"there is no such command", "没有这个命令"};
        fprintf(stderr, "backflow: %s: %s\n\n", word, text_in(unknown, terminal_language()));
    }
    print_usage(stderr);
    return EXIT_WRONG_CALL;
}
