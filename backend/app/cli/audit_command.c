/* backflow audit: prints the public key, and verifies packs with it. Neither needs a database. */
#include <stdio.h>
#include <string.h>

#include "backend/app/cli/maintenance.h"
#include "backend/platform/keys/signature.h"

static const Text USAGE = {
    "Usage: backflow audit verify --key PUBLIC_KEY PACK...\n"
    "       backflow audit key [--data DIR]\n\n"
    "`verify` checks packs that were exported from the audit page. It needs no server.\n"
    "`key` prints the public key that it needs.\n",
    "用法：backflow audit verify --key 公钥文件 审计包...\n"
    "      backflow audit key [--data 目录]\n\n"
    "`verify` 校验从审计页面导出的审计包，无需服务器。\n"
    "`key` 输出校验所需的公钥。\n"};

static const Text VALID = {
    "{path}: the signature is valid.\n"
    "  Request {id} of “{key}”, version {version}, is {status}.\n"
    "  Rounds: {rounds}. Operations: {operations}. Attachments: {attachments}.\n"
    "  Exported by {exportedBy} of the tenant {tenant} at {exportedAt}.",
    "{path}：签名有效。\n"
    "  申请 {id}，流程“{key}”第 {version} 版，状态 {status}。\n"
    "  {rounds} 个轮次，{operations} 条操作记录，{attachments} 个附件。\n"
    "  由租户 {tenant} 的 {exportedBy} 于 {exportedAt} 导出。"};

static const ErrorType FILE_UNREADABLE = {"pack_unreadable",
                                          ERROR_MALFORMED,
                                          {"{cause}.", "无法读取文件：{cause}。"},
                                          {"Check the path.", "请检查路径。"}};

/* A NUL would hide the rest of the file, so such a file counts as empty. */
static const char *read_text(const char *path, Error *error) {
    char *text = NULL;
    size_t length = 0;
    g_autoptr(GError) failure = NULL;
    if (!g_file_get_contents(path, &text, &length, &failure)) {
        error_raise(error, &FILE_UNREADABLE, PARAMS("cause", failure->message));
        return NULL;
    }
    arena_own(error->arena, text, g_free);
    return strlen(text) == length ? text : "";
}

static void print_summary(Arena *arena, const char *path, const Json *content) {
    Json *params = params_to_json(arena, PARAMS("path", path));
    for (const char *const *name = PARAMS("tenant", "exportedBy", "exportedAt"); *name; name++) {
        json_put_copy(arena, params, *name, json_get(content, *name));
    }
    for (const char *const *name = PARAMS("id", "key", "version", "status"); *name; name++) {
        json_put_copy(arena, params, *name, json_get(json_get(content, "instance"), *name));
    }
    for (const char *const *name = PARAMS("rounds", "operations", "attachments"); *name; name++) {
        json_put_integer(arena, params, *name, (int64_t)json_count(json_get(content, *name)));
    }
    puts(text_in(text_fill(arena, VALID, params), terminal_language()));
}

static int verify_file(const char *path, const char *key_path) {
    Error error = {.arena = arena_new()};
    const char *key = read_text(key_path, &error);
    const char *pack = key ? read_text(path, &error) : NULL;
    const Json *content = pack ? signature_open(pack, key, &error) : NULL;
    int status = EXIT_SUCCESS;
    if (content) {
        print_summary(error.arena, path, content);
    } else {
        status = error.type->kind == ERROR_MALFORMED ? EXIT_WRONG_CALL : EXIT_FAILURE;
        error_add_context(&error, (Text){"{path}: ", "{path}："}, PARAMS("path", path));
        terminal_print_error(&error);
    }
    arena_free(error.arena);
    return status;
}

static int refuse_call(void) {
    fputs(text_in(USAGE, terminal_language()), stderr);
    return EXIT_WRONG_CALL;
}

static int verify(int argc, char **argv) {
    g_autofree char *key_path = NULL;
    const GOptionEntry entries[] = {
        {"key", 0, 0, G_OPTION_ARG_FILENAME, &key_path, "File of the public key", "PUBLIC_KEY"},
        {0},
    };
    g_autoptr(GOptionContext) context = g_option_context_new("verify PACK... - check signed packs");
    g_option_context_add_main_entries(context, entries, NULL);
    if (!g_option_context_parse(context, &argc, &argv, NULL) || !key_path || argc < 2) {
        return refuse_call();
    }
    int status = EXIT_SUCCESS;
    for (int i = 1; i < argc; i++) {
        int outcome = verify_file(argv[i], key_path);
        status = MAX(status, outcome);
    }
    return status;
}

static bool print_key(Server *server, List arguments G_GNUC_UNUSED, Error *error) {
    List keys = {0};
    if (!audit_keys_read(server->arena, &server->options, &keys, error)) {
        return false;
    }
    if (!keys.count) {
        return error_raise(error, &AUDIT_KEY_MISSING, PARAMS("folder", server->options.data));
    }
    fputs(signature_public_key(server->arena, list_first(keys)), stdout);
    return true;
}

static int run(int argc, char **argv) {
    static const Subcommand KEY = {.usage = "key - print the public key of audit packs",
                                   .work = print_key};
    const char *word = argc > 1 ? argv[1] : NULL;
    if (string_equals(word, "verify")) {
        return verify(argc - 1, argv + 1);
    }
    if (string_equals(word, "key")) {
        return maintenance_run(&KEY, argc - 1, argv + 1);
    }
    if (string_equals(word, "--help") || string_equals(word, "-h")) {
        fputs(text_in(USAGE, terminal_language()), stdout);
        return EXIT_SUCCESS;
    }
    return refuse_call();
}

const Subcommand audit_command = {
    "audit",
    {"Verify a signed audit pack, or print its public key", "校验已签名的审计包，或输出其公钥"},
    .run = run};
