#include <stdio.h>
#include <termios.h>
#include <unistd.h>

#include "backend/app/cli/maintenance.h"
#include "backend/flowable/adopt/adopter.h"
#include "backend/people/directory/tenants.h"
#include "engine/definition/model/file_kind.h"
#include "validator-cli/model_files.h"

#define PASSWORD_VARIABLE "BACKFLOW_FLOWABLE_PASSWORD"
#define USAGE "URL USER - bring over the models, people and running requests of a Flowable server"

enum {
    PASSWORD_BYTES_MAX = 1024
};

static const ErrorType PASSWORD_MISSING = {
    "password_missing",
    ERROR_MALFORMED,
    {"The password for Flowable is missing.", "缺少 Flowable 的密码。"},
    {"Set " PASSWORD_VARIABLE ", or run this in a terminal to be asked.",
     "请设置 " PASSWORD_VARIABLE "，或在终端中运行以便输入。"}};

static const ErrorType SOME_LEFT_ALONE = {
    "adoption_incomplete",
    ERROR_REFUSED,
    {"Not everything can be adopted.", "并非所有内容都能接管。"},
    {"The report names each cause. It is safe to run this again.",
     "报告中列出了各项原因。可以放心地重新运行。"}};

static const ErrorType NOT_A_FORM = {
    "form_file_invalid",
    ERROR_MALFORMED,
    {"{path} is not a JSON form of Flowable.", "{path} 不是 Flowable 的 JSON 表单。"},
    {"Give a .form file, or a file from form-models in an exported app.",
     "请指定 .form 文件，或导出的应用中 form-models 下的文件。"}};

static struct {
    gboolean is_dry_run;
    gboolean may_use_latest;
    char *tenant;
    char *origin_tenant;
    char **dropped_variables;
    char **forms;
} given;

static const GOptionEntry ENTRIES[] = {
    {"dry-run", 0, 0, G_OPTION_ARG_NONE, &given.is_dry_run, "Report, and change nothing", NULL},
    {"tenant", 0, 0, G_OPTION_ARG_STRING, &given.tenant, "The tenant that adopts (default)", "ID"},
    {"from-tenant", 0, 0, G_OPTION_ARG_STRING, &given.origin_tenant,
     "The tenant in Flowable (none)", "ID"},
    {"use-latest", 0, 0, G_OPTION_ARG_NONE, &given.may_use_latest,
     "Where a version cannot be imported, put its requests on the latest one here", NULL},
    {"drop-variable", 0, 0, G_OPTION_ARG_STRING_ARRAY, &given.dropped_variables,
     "Leave this variable behind; may be repeated", "NAME"},
    {"form", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &given.forms,
     "A form that was deployed apart from its model; may be repeated", "FILE"},
    {0},
};

static const char *ask_for_password(Arena *arena) {
    struct termios usual;
    if (tcgetattr(STDIN_FILENO, &usual) != 0) {
        return NULL;
    }
    struct termios hidden = usual;
    hidden.c_lflag = (hidden.c_lflag & ~ECHO) | ECHONL;
    tcsetattr(STDIN_FILENO, TCSANOW, &hidden);
    fputs(text_in((Text){"Password for Flowable: ", "Flowable 的密码："}, terminal_language()),
          stderr);
    char *line = fgets(arena_allocate(arena, PASSWORD_BYTES_MAX), PASSWORD_BYTES_MAX, stdin);
    tcsetattr(STDIN_FILENO, TCSANOW, &usual);
    return line ? g_strdelimit(line, "\n", '\0') : NULL;
}

static bool reach_origin(Adopter *adopter, List arguments, Error *error) {
    const char *password = g_getenv(PASSWORD_VARIABLE);
    password = password ? password : ask_for_password(adopter->arena);
    if (!password) {
        return error_raise(error, &PASSWORD_MISSING, NULL);
    }
    adopter->origin =
        origin_open(adopter->arena, list_first(arguments), list_last(arguments), password, error);
    return adopter->origin && origin_check_version(adopter->origin, error);
}

static bool reach_database(Adopter *adopter, Error *error) {
    Server *server = adopter->server;
    if (!server_connect(server, true, error) || !server_start(server, LAST_FOR_COMMANDS, error)) {
        return false;
    }
    const char *tenant = adopter->caller.tenant;
    Sql *sql = sql_of(server->arena, "SELECT 1 FROM id_tenant WHERE id = %s", tenant);
    const Result *found = database_run(server->database, sql, error);
    return found &&
           (result_row(found) || error_raise(error, &TENANT_NOT_FOUND, PARAMS("id", tenant)));
}

static bool read_forms(Adopter *adopter, Error *error) {
    Arena *arena = adopter->arena;
    for (char **path = given.forms; path && *path; path++) {
        Source *form = ARENA_NEW(arena, Source);
        if (!model_file_read(arena, *path, form, error)) {
            return false;
        }
        if (json_file_read(arena, form->bytes, form->length).kind != JSON_KIND_FLOWABLE_FORM) {
            g_autofree char *shown = g_utf8_make_valid(*path, -1);
            return error_raise(error, &NOT_A_FORM, PARAMS("path", shown));
        }
        list_append(arena, &adopter->forms, form);
    }
    return true;
}

static bool adopt(Server *server, List arguments, Error *error) {
    Arena *arena = server->arena;
    Adopter adopter = {.server = server,
                       .arena = arena,
                       .caller.tenant = given.tenant ? given.tenant : DEFAULT_TENANT,
                       .origin_tenant = given.origin_tenant ? given.origin_tenant : "",
                       .is_dry_run = given.is_dry_run,
                       .may_use_latest = given.may_use_latest,
                       .people = arena_string_map(arena),
                       .groups = arena_string_map(arena),
                       .versions = arena_string_map(arena),
                       .report.language = terminal_language()};
    for (char **name = given.dropped_variables; name && *name; name++) {
        list_append(arena, &adopter.dropped_variables, *name);
    }
    if (!maintenance_require_data(server, error) || !read_forms(&adopter, error) ||
        !reach_origin(&adopter, arguments, error) || !reach_database(&adopter, error)) {
        return false;
    }
    bool is_done = adopt_people(&adopter, error) && adopt_models(&adopter, error) &&
                   adopt_requests(&adopter, error);
    report_summary(&adopter);
    for (AdoptedSubject subject = 0; is_done && subject < ADOPTED_SUBJECT_COUNT; subject++) {
        is_done = !adopter.report.counts[subject].left_alone ||
                  error_raise(error, &SOME_LEFT_ALONE, NULL);
    }
    return is_done;
}

static int run(int argc, char **argv) {
    static const Subcommand ADOPT = {
        .usage = USAGE, .arguments_min = 2, .arguments_max = 2, .work = adopt};
    setvbuf(stdout, NULL, _IOLBF, 0);
    g_autoptr(GOptionContext) context = g_option_context_new(USAGE);
    g_option_context_add_main_entries(context, ENTRIES, NULL);
    /* The rest are the server's. */
    g_option_context_set_ignore_unknown_options(context, true);
    g_option_context_set_description(
        context,
        "URL is the base of Flowable's REST API, such as http://HOST:8080/process-api.\n"
        "Flowable is only read. USER's password is asked for, or is " PASSWORD_VARIABLE ".\n"
        "Give the same --data or --db as `backflow serve` has. That server may be running.");
    g_autoptr(GError) failure = NULL;
    if (!g_option_context_parse(context, &argc, &argv, &failure)) {
        fprintf(stderr, "backflow: %s\n", failure->message);
        return EXIT_WRONG_CALL;
    }
    return maintenance_run(&ADOPT, argc, argv);
}

const Subcommand adopt_command = {"adopt",
                                  {"Bring over a Flowable server's models, people and requests",
                                   "接管 Flowable 服务器的模型、人员和申请"},
                                  .run = run};
