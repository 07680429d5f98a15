#include "tests/backend/harness/program.h"

#include <arpa/inet.h>
#include <criterion/criterion.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/backend/harness/expect.h"

const char *suite_setting(const char *name) {
    const char *value = g_getenv(TEXT("BACKFLOW_TEST_%s", name));
    cr_assert(value, "Run this suite through tests/backend/with-server.");
    return value;
}

const char *temporary_folder(void) {
    const char *folder = g_mkdtemp(TEXT("%s/XXXXXX", suite_setting("FOLDER")));
    cr_assert(folder);
    return folder;
}

/* The socket stays bound, so the system gives nobody else that port. */
int free_port(void) {
    struct sockaddr_in address = {AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int descriptor = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    cr_assert(bind(descriptor, &address, size) == 0 &&
              getsockname(descriptor, &address, &size) == 0);
    return ntohs(address.sin_port);
}

static void end_with_parent(void *context G_GNUC_UNUSED) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

static int spawn(List arguments, const char *output, const char *errors) {
    List words = list_of_one(test_arena(), suite_setting("PROGRAM"));
    list_append_all(test_arena(), &words, arguments);
    int output_file = open(output, O_WRONLY | O_CREAT | O_APPEND, 0600);
    int errors_file = open(errors, O_WRONLY | O_CREAT | O_APPEND, 0600);
    GPid process = 0;
    cr_assert(g_spawn_async_with_fds(NULL, (char **)words.items, NULL, G_SPAWN_DO_NOT_REAP_CHILD,
                                     end_with_parent, NULL, &process, -1, output_file, errors_file,
                                     NULL));
    close(output_file);
    close(errors_file);
    return process;
}

int program_start(List arguments, const char *log) {
    return spawn(arguments, log, log);
}

int program_wait(int process) {
    int status = 0;
    waitpid(process, &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

bool program_is_running(int process) {
    siginfo_t ended = {0};
    return waitid(P_PID, process, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid == 0;
}

Outcome run_backflow(const char *const *arguments) {
    List words = {0};
    for (; *arguments; arguments++) {
        list_append(test_arena(), &words, *arguments);
    }
    const char *folder = temporary_folder();
    const char *output = TEXT("%s/output", folder);
    const char *errors = TEXT("%s/errors", folder);
    int status = program_wait(spawn(words, output, errors));
    return (Outcome){status, read_file(output), read_file(errors)};
}
