#include "backend/delivery/channels/mail.h"
#include "backend/delivery/endpoints/trial.h"
#include "backend/delivery/outbox/failure.h"

static const ErrorType MAIL_NOT_SET_UP = {
    "mail_not_set_up",
    ERROR_REFUSED,
    {"This server sends no mail.", "本服务器未设置邮件发送。"},
    {"Add a [mail] section to its configuration file.", "请在配置文件中添加 [mail] 小节。"}};

static const ErrorType ADDRESS_MISSING = {
    "email_missing",
    ERROR_REFUSED,
    {"Your account has no e-mail address.", "您的账号没有邮箱地址。"},
    {"Add one on the Users page.", "请在“用户”页面添加。"}};

static const Text TRIAL_SUBJECT = {"Test mail from Backflow", "Backflow 测试邮件"};

static bool describe_mail(Request *request, Error *error) {
    Arena *arena = request->arena;
    Sql *sql = sql_of(arena,
                      "SELECT COUNT(due_at_ms), COUNT(*) - COUNT(due_at_ms),"
                      " MAX(IF(due_at_ms IS NULL, NULL, failure)) FROM ru_outbox"
                      " WHERE tenant = %s AND endpoint = '" MAIL_ENDPOINT "'",
                      request->caller.tenant);
    const Result *result = work_read(request->work, sql, error);
    if (!result) {
        return false;
    }
    const Row *backlog = result_row(result);
    Json *answer = json_new_object(arena);
    json_put_bool(arena, answer, "setUp", mail_is_set_up(request->server));
    json_put_integer(arena, answer, "pending", row_integer(backlog, 0));
    json_put_integer(arena, answer, "dead", row_integer(backlog, 1));
    json_put(arena, answer, "error",
             failure_from_stored(arena, row_text(backlog, 2), request->language));
    return reply_json(request, 200, answer);
}

static bool test_mail(Request *request, Error *error) {
    Arena *arena = request->arena;
    const Caller *caller = &request->caller;
    const List *endpoints = endpoints_open(request->server, arena, caller->tenant, error);
    const Endpoint *mail = endpoints ? endpoints_find(endpoints, MAIL_ENDPOINT) : NULL;
    if (!mail) {
        return endpoints && error_raise(error, &MAIL_NOT_SET_UP, NULL);
    }
    Sql *sql =
        sql_of(arena, "SELECT email FROM id_user WHERE tenant = %s AND id = %s AND email > ''",
               caller->tenant, caller->user);
    const Result *address = work_read(request->work, sql, error);
    if (!address || !result_row(address)) {
        return address && error_raise(error, &ADDRESS_MISSING, NULL);
    }
    Json *letter =
        params_to_json(arena, PARAMS("subject", text_in(TRIAL_SUBJECT, request->language), "text",
                                     arena_printf(arena, "%s/app\n", request->server->url)));
    json_put(arena, letter, "recipient",
             params_to_json(
                 arena, PARAMS("name", caller->name, "email", row_text(result_row(address), 0))));
    return reply_with_trial(request, mail, letter);
}

static const Route ROUTES[] = {
    {"GET", "/mail", MAY_MANAGE_INTEGRATION, describe_mail,
     .summary = "Whether mail is set up, and how much is still to be sent",
     .reply = "{setUp: boolean, pending: integer, dead: integer, error?: DeliveryError}"},
    {"POST", "/mail/test", MAY_MANAGE_INTEGRATION, test_mail, .summary = "Send me a test mail now",
     .reply = "DeliveryTrial", .flags = ROUTE_LONG},
    {0},
};

const RouteTable mail_routes = {.prefix = API_PREFIX, .tag = "Endpoints", .routes = ROUTES};
