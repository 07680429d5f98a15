#include "backend/features/accounts/invitations.h"

#include "backend/delivery/outbox/secret_notice.h"
#include "backend/people/calendar/calendar.h"
#include "backend/people/sign_in/links.h"
#include "backend/platform/support/csv_writer.h"
#include "engine/base/calendar.h"
#include "engine/base/time.h"

typedef struct Wording {
    Text subject;
    Text opening;
    Text validity;
} Wording;

static const Wording WELCOME = {
    {"Activate your Backflow account", "激活您的 Backflow 账号"},
    {"Your account for requests and approvals is ready. Open this link to choose your password.",
     "您的审批账号已开通。请打开下面的链接设置密码。"},
    {"It works once, within {days} days.", "链接只能使用一次，{days} 天内有效。"}};

static const Wording RESET = {
    {"Choose a new Backflow password", "重置您的 Backflow 密码"},
    {"An admin has sent you this link to choose a new password.",
     "管理员给您发送了下面的链接，用于设置新密码。"},
    {"It works once, within {days} days.", "链接只能使用一次，{days} 天内有效。"}};

static const Wording FORGOTTEN = {
    {"Choose a new Backflow password", "重置您的 Backflow 密码"},
    {"Somebody chose “Forgot password” for your account. If it was not you, do nothing.",
     "有人为您的账号使用了“忘记密码”。如非本人操作，请忽略此消息。"},
    {"It works once, within {hours} hour.", "链接只能使用一次，{hours} 小时内有效。"}};

static Json *write_letter(Work *work, const Link *link, const Wording *wording) {
    Arena *arena = work->arena;
    const char *tenant = work->caller.tenant;
    const char *url = link_url(work->server, arena, NOTICE_SECRET_MARK);
    Json *params =
        params_to_json(arena, PARAMS("link", url, "user", link->user->person.id, "tenant", tenant));
    json_put_integer(arena, params, "days", LINK_DAYS);
    json_put_integer(arena, params, "hours", ASKED_LINK_HOURS);
    const Text names =
        string_equals(tenant, DEFAULT_TENANT)
            ? (Text){"User name: {user}", "用户名：{user}"}
            : (Text){"User name: {user}\nOrganisation: {tenant}", "用户名：{user}\n租户：{tenant}"};
    const char *patterns[2];
    for (Language language = LANGUAGE_ENGLISH; language <= LANGUAGE_CHINESE; language++) {
        patterns[language] =
            arena_printf(arena, "%s\n\n{link}\n\n%s\n%s\n", text_in(wording->opening, language),
                         text_in(wording->validity, language), text_in(names, language));
    }
    Json *letter = params_to_json(arena, PARAMS("link", url));
    json_put_text(arena, letter, "subject", wording->subject);
    json_put_text(
        arena, letter, "text",
        text_fill(arena, (Text){patterns[LANGUAGE_ENGLISH], patterns[LANGUAGE_CHINESE]}, params));
    return letter;
}

/* Keeps in `links` only those that have a way to go. */
static bool post(Work *work, List *links, bool was_asked, Error *error) {
    List notices = {0};
    LIST_EACH (const Link, link, *links) {
        const Wording *unasked = link->user->password_hash ? &RESET : &WELCOME;
        SecretNotice *notice = ARENA_NEW(work->arena, SecretNotice);
        *notice = (SecretNotice){link->user->person.id,
                                 write_letter(work, link, was_asked ? &FORGOTTEN : unasked),
                                 .secret = link->secret};
        list_append(work->arena, &notices, notice);
    }
    if (!secret_notices_post(work, notices, error)) {
        return false;
    }
    List posted = {0};
    for (size_t i = 0; i < notices.count; i++) {
        if (((const SecretNotice *)notices.items[i])->is_posted) {
            list_append(work->arena, &posted, links->items[i]);
        }
    }
    *links = posted;
    return true;
}

bool invitations_remind(Work *work, const char *name, Error *error) {
    List links = {0};
    return links_new_for_forgetful(work, name, &links, error) && post(work, &links, true, error) &&
           links_add(work, links, "link.requested", error);
}

Json *invitations_send(Work *work, const Json *input, Error *error) {
    Arena *arena = work->arena;
    List ids = json_strings(arena, json_get(input, "users"));
    List links = {0};
    if (!links_new(work, ids, &links, error) || !post(work, &links, false, error) ||
        !links_replace(work, links, "link.sent", error)) {
        return NULL;
    }
    List sent = {0};
    LIST_EACH (const Link, link, links) {
        list_append(arena, &sent, link->user->person.id);
    }
    Json *outcome = json_new_object(arena);
    json_put_strings(arena, outcome, "sent", sent);
    json_put_strings(arena, outcome, "unreachable", strings_without(arena, ids, sent));
    return outcome;
}

static bool issue(Work *work, const Json *input, List *links, Error *error) {
    return links_new(work, json_strings(work->arena, json_get(input, "users")), links, error) &&
           links_replace(work, *links, "link.issued", error);
}

Json *invitations_issue(Work *work, const Json *input, Error *error) {
    Arena *arena = work->arena;
    List links = {0};
    if (!issue(work, input, &links, error)) {
        return NULL;
    }
    Json *shown = json_new_object(arena);
    Json *items = json_put(arena, shown, "items", json_new_array(arena));
    LIST_EACH (const Link, link, links) {
        const Person *person = &link->user->person;
        Json *item = params_to_json(arena, PARAMS("id", person->id, "name", person->name, "link",
                                                  link_url(work->server, arena, link->secret)));
        json_put_time(arena, item, "expiresAt", link->expires_at_ms);
        json_append(arena, items, item);
    }
    return shown;
}

static GHashTable *department_names(Work *work, List links, Error *error) {
    List ids = {0};
    LIST_EACH (const Link, link, links) {
        if (link->user->person.department) {
            list_append(work->arena, &ids, link->user->person.department);
        }
    }
    Sql *sql =
        sql_of(work->arena, "SELECT id, name FROM id_department WHERE tenant = %s AND id IN ",
               work->caller.tenant);
    sql_add_strings(sql, ids);
    const Result *result = work_read(work, sql, error);
    GHashTable *names = result ? arena_string_map(work->arena) : NULL;
    LIST_EACH (const Row, row, result ? result->rows : (List){0}) {
        g_hash_table_insert(names, (char *)row_text(row, "id"), (char *)row_text(row, "name"));
    }
    return names;
}

const char *invitations_export(Work *work, const Json *input, Error *error) {
    Arena *arena = work->arena;
    List links = {0};
    const TenantTime *time = tenant_time_open(work->server, arena, work->caller.tenant, error);
    GHashTable *departments =
        time && issue(work, input, &links, error) ? department_names(work, links, error) : NULL;
    if (!departments) {
        return NULL;
    }
    g_autoptr(GTimeZone) zone = calendar_zone(time->zone);
    GString *csv = g_string_append(arena_string_buffer(arena), CSV_BYTE_ORDER_MARK);
    const Text headings = {"User name,Name,Department,Link,Valid until\r\n",
                           "用户名,姓名,部门,链接,有效期至\r\n"};
    g_string_append(csv, text_in(headings, work->language));
    LIST_EACH (const Link, link, links) {
        const Person *person = &link->user->person;
        const char *cells[] = {
            person->id, person->name,
            person->department ? g_hash_table_lookup(departments, person->department) : NULL,
            link_url(work->server, arena, link->secret),
            csv_time(arena, time_format(arena, link->expires_at_ms), zone)};
        csv_add_row(csv, cells, G_N_ELEMENTS(cells));
    }
    return csv->str;
}
