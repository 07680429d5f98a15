/* Lets an admin see at once whether an endpoint, a broker or mail is set up rightly. */
#include "backend/delivery/channels/channel.h"
#include "backend/delivery/channels/mail.h"
#include "backend/delivery/endpoints/admin.h"
#include "backend/delivery/endpoints/courier.h"
#include "backend/delivery/outbox/failure.h"
#include "backend/delivery/outbox/outbox.h"
#include "backend/platform/support/ids.h"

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

static Json *send_trial(Work *work, const Endpoint *endpoint, const Json *content) {
    Arena *arena = work->arena;
    const char *id = id_format(arena, id_new());
    const char *event = outbox_event(arena, id, "endpoint.test", work->caller.tenant, content);
    Parcel *parcel = parcel_new(arena, id, id, event);
    Courier *courier = courier_new(work->server, work->caller.tenant);
    courier_send(courier, arena, endpoint, list_of_one(arena, parcel));
    courier_free(courier);
    Json *answer = json_new_object(arena);
    json_put_bool(arena, answer, "accepted", parcel->fate == PARCEL_ACCEPTED);
    json_put(arena, answer, "error",
             parcel->failure.type ? error_to_json(arena, &parcel->failure, work->language) : NULL);
    return answer;
}

Json *endpoint_try(Work *work, const Json *input, Error *error) {
    const char *name = json_get_string(input, "name");
    const Endpoint *endpoint = NULL;
    if (endpoint_read(work, name, false, &endpoint, error) && !endpoint) {
        error_raise(error, &ENDPOINT_NOT_FOUND, PARAMS("name", name));
    }
    return endpoint ? send_trial(work, endpoint, NULL) : NULL;
}

/* NULL if mail is not set up. */
static const Endpoint *mail_endpoint(const Work *work) {
    const Outlet *outlet = outlet_for(work->server, NULL, &(Endpoint){.name = MAIL_ENDPOINT},
                                      &(Error){.arena = work->arena});
    return outlet ? outlet->channel->for_notices : NULL;
}

Json *mail_try(Work *work, const Json *input G_GNUC_UNUSED, Error *error) {
    Arena *arena = work->arena;
    const Endpoint *mail = mail_endpoint(work);
    Sql *sql =
        sql_of(arena, "SELECT email FROM id_user WHERE tenant = %s AND id = %s AND email > ''",
               work->caller.tenant, work->caller.user);
    const Result *found = work_read(work, sql, error);
    if (!found) {
        return NULL;
    }
    if (!mail || !result_row(found)) {
        error_raise(error, mail ? &ADDRESS_MISSING : &MAIL_NOT_SET_UP, NULL);
        return NULL;
    }
    Json *letter =
        params_to_json(arena, PARAMS("subject", text_in(TRIAL_SUBJECT, work->language), "text",
                                     arena_printf(arena, "%s/app\n", work->server->url)));
    const char *address = row_text(result_row(found), "email");
    json_put(arena, letter, "recipient",
             params_to_json(arena, PARAMS("name", work->caller.name, "email", address)));
    return send_trial(work, mail, letter);
}

#define OF_ENDPOINT " FROM ru_outbox FORCE INDEX (by_attempts) WHERE tenant = %s AND endpoint = %s"

Json *mail_describe(Work *work, const Json *input G_GNUC_UNUSED, Error *error) {
    Arena *arena = work->arena;
    Sql *sql =
        sql_of(arena,
               "SELECT SUM(NOT is_dead) AS pending, SUM(is_dead) AS dead,"
               " IFNULL((SELECT failure" OF_ENDPOINT " AND is_dead = 0 AND attempts > 0 LIMIT 1),"
               " (SELECT failure FROM ru_outbox WHERE id = (SELECT MAX(id)" OF_ENDPOINT
               " AND is_dead = 1))) AS failure" OF_ENDPOINT,
               work->caller.tenant, MAIL_ENDPOINT, work->caller.tenant, MAIL_ENDPOINT,
               work->caller.tenant, MAIL_ENDPOINT);
    const Result *result = work_read(work, sql, error);
    if (!result) {
        return NULL;
    }
    const Row *backlog = result_row(result);
    Json *answer = json_new_object(arena);
    json_put_bool(arena, answer, "setUp", mail_endpoint(work) != NULL);
    json_put_integer(arena, answer, "pending", row_integer(backlog, "pending"));
    json_put_integer(arena, answer, "dead", row_integer(backlog, "dead"));
    json_put(arena, answer, "error",
             failure_from_stored(arena, row_text(backlog, "failure"), work->language));
    return answer;
}

Json *integration_describe(Work *work, const Json *input G_GNUC_UNUSED,
                           Error *error G_GNUC_UNUSED) {
    Arena *arena = work->arena;
    Json *answer = json_new_object(arena);
    Json *types = json_put(arena, answer, "eventTypes", json_new_array(arena));
    for (const char *const *type = OUTBOX_EVENT_TYPES; *type; type++) {
        json_append(arena, types, json_new_string(arena, *type));
    }
    Json *brokers = json_put(arena, answer, "brokers", json_new_array(arena));
    LIST_EACH (const Outlet, broker, outlets_of(work->server)) {
        if (string_equals(broker->tenant, work->caller.tenant)) {
            Json *item =
                params_to_json(arena, PARAMS("name", broker->settings->name, "kind",
                                             broker->channel->kind, "source", broker->source));
            json_put(arena, item, "connected",
                     broker->source ? json_new_bool(arena, broker->is_connected) : NULL);
            json_append(arena, brokers, item);
        }
    }
    return answer;
}
