/* DingTalk. A subject is a userid. Tokens and the browser's sign-on are on the new API, and all
 * else is on the old one. */
#include <string.h>

#include "backend/providers/kinds/suites/memo.h"
#include "backend/providers/kinds/suites/walk.h"

#define APP_MARK "DingTalk"
#define NO_SUCH_PERSON "60121"
#define PERSON_OUT_OF_SIGHT "50002"
#define SAME_NOTICE_TODAY "143106"

enum {
    PAGE_SIZE = 100,
    MESSAGE_BYTES_MAX = 2048,
    URL_BYTES_MAX = 500,
    TITLE_LENGTH_MAX = 100,
    RESULT_TRIES = 3,
};

static const Setting SETTINGS[] = {
    {"corpId",
     SETTING_TEXT,
     {"CorpId", "CorpId"},
     {"On the first page of DingTalk's developer console.", "见钉钉开发者后台首页。"},
     .is_required = true},
    {"clientId",
     SETTING_TEXT,
     {"Client ID", "Client ID"},
     {"Of an internal app; formerly its AppKey.", "企业内部应用的凭证，即原 AppKey。"},
     .is_required = true},
    {"appSecret", SETTING_SECRET, {"Client Secret", "Client Secret"}, .is_required = true},
    {"agentId", SETTING_TEXT, {"AgentId", "AgentId"}, .is_required = true},
    COMMON_SETTINGS,
    {"apiUrl",
     SETTING_ADDRESS,
     {"Address of the new API", "新版接口地址"},
     .fallback = "https://api.dingtalk.com",
     .is_advanced = true},
    {"oldApiUrl",
     SETTING_ADDRESS,
     {"Address of the old API", "旧版接口地址"},
     .fallback = "https://oapi.dingtalk.com",
     .is_advanced = true},
    {"loginUrl",
     SETTING_ADDRESS,
     {"Address of the QR code", "扫码登录地址"},
     .fallback = "https://login.dingtalk.com",
     .is_advanced = true},
    {0},
};

static const char *url_of(const Provider *provider, Arena *arena, const char *host,
                          const char *path) {
    return suite_url(arena, provider_text(provider, host), path, NULL);
}

static ProviderCall token_call(const Provider *provider, Arena *arena) {
    return (ProviderCall){
        url_of(provider, arena, "apiUrl", "/v1.0/oauth2/accessToken"),
        .json = params_to_json(arena, PARAMS("appKey", provider_text(provider, "clientId"),
                                             "appSecret", provider_text(provider, "appSecret")))};
}

static const Suite DINGTALK = {
    token_call, "accessToken", "expireIn", .stale_token_codes = PARAMS("40014", "42001"),
    .busy_codes = PARAMS("-1", "90002", "90018", "Forbidden.AccessDenied.QpsLimitForApi",
                         "Forbidden.AccessDenied.QpsLimitForAppkeyAndApi")};

/* On the old API, where the call's URL is a path. */
static const Json *ask(const Provider *provider, SuiteCall call, const char *member, Error *error) {
    call.url = url_of(provider, error->arena, "oldApiUrl", call.url);
    call.expected = member;
    return suite_call(provider, &DINGTALK, call, error);
}

static const Json *ask_scope(const Provider *provider, bool is_patient, Error *error) {
    const SuiteCall call = {"/auth/scopes", .is_patient = is_patient};
    return json_get(ask(provider, call, "auth_org_scopes", error), "auth_org_scopes");
}

static bool test(const Provider *provider, Error *error) {
    memo_drop_token(provider, error->arena);
    return suite_agent(provider, error) && ask_scope(provider, false, error);
}

/* In the app only a script can get a code, so one of our pages stands in for DingTalk's. */
static const char *begin(const Provider *provider, const SignOn *sign_on, Error *error) {
    const char *corp = provider_text(provider, "corpId");
    const char *client = provider_text(provider, "clientId");
    if (strstr(sign_on->user_agent, APP_MARK)) {
        return suite_url(error->arena, provider->server->url, "/app/dingtalk",
                         PARAMS("corpId", corp, "clientId", client, "state", sign_on->state));
    }
    return suite_url(error->arena, provider_text(provider, "loginUrl"), "/oauth2/auth",
                     PARAMS("client_id", client, "redirect_uri", sign_on->return_url,
                            "response_type", "code", "scope", "openid corpid", "prompt", "consent",
                            "state", sign_on->state, "corpId", corp));
}

static const Json *redeem_in_app(const Provider *provider, const char *code, Error *error) {
    const SuiteCall call = {"/topapi/v2/user/getuserinfo",
                            .body = params_to_json(error->arena, PARAMS("code", code))};
    return json_get(ask(provider, call, "result", error), "result");
}

static const Json *redeem_in_browser(const Provider *provider, const char *code, Error *error) {
    Arena *arena = error->arena;
    const SuiteCall exchange = {
        url_of(provider, arena, "apiUrl", "/v1.0/oauth2/userAccessToken"),
        params_to_json(arena, PARAMS("clientId", provider_text(provider, "clientId"),
                                     "clientSecret", provider_text(provider, "appSecret"), "code",
                                     code, "grantType", "authorization_code")),
        .is_tokenless = true};
    const Json *grant = suite_call(provider, &DINGTALK, exchange, error);
    if (!grant) {
        return NULL;
    }
    const char *token = suite_get(grant, "accessToken");
    if (!token || !string_equals(suite_get(grant, "corpId"), provider_text(provider, "corpId"))) {
        suite_refuse_outsider(provider, error);
        return NULL;
    }
    const SuiteCall call = {
        url_of(provider, arena, "apiUrl", "/v1.0/contact/users/me"), .is_tokenless = true,
        .header = arena_printf(arena, "x-acs-dingtalk-access-token: %s", token)};
    return suite_call(provider, &DINGTALK, call, error);
}

/* An external contact has a userid too, so its type decides. */
static bool finish(const Provider *provider, const SignOn *sign_on, Identity *identity,
                   Error *error) {
    const Json *query = sign_on->answer;
    const char *app_code = suite_get(query, "appCode");
    const char *code = suite_either(suite_get(query, "authCode"), suite_get(query, "code"));
    if (!app_code && !code) {
        return suite_refuse_denied(provider, error);
    }
    const Json *person = app_code ? redeem_in_app(provider, app_code, error)
                                  : redeem_in_browser(provider, code, error);
    const char *union_id = suite_get(person, app_code ? "unionid" : "unionId");
    const SuiteCall call = {"/topapi/user/getbyunionid",
                            params_to_json(error->arena, PARAMS("unionid", union_id)),
                            .tolerated = PARAMS(NO_SUCH_PERSON, PERSON_OUT_OF_SIGHT)};
    const Json *answer = person ? ask(provider, call, "result", error) : NULL;
    const Json *member = json_get(answer, "result");
    const char *id = suite_get(member, "userid");
    *identity = suite_identity(provider, id, id);
    bool is_staff = !string_is_empty(id) && string_equals(suite_get(member, "contact_type"), "0");
    return answer && (is_staff || suite_refuse_outsider(provider, error));
}

static const Json *ask_person(const Provider *provider, const char *id, Error *error) {
    const SuiteCall call = {"/topapi/v2/user/get",
                            params_to_json(error->arena, PARAMS("userid", id)), .is_patient = true,
                            .tolerated = PARAMS(NO_SUCH_PERSON, PERSON_OUT_OF_SIGHT)};
    return ask(provider, call, "result", error);
}

static bool ask_has_left(const Provider *provider, const char *subject, bool *has_left,
                         Error *error) {
    const Json *answer = ask_person(provider, subject, error);
    *has_left = string_equals(suite_code(answer), NO_SUCH_PERSON);
    return answer;
}

/* Only this call names the manager. `active` tells who has installed DingTalk, not who is employed.
 */
static bool read_person(Walk *walk, const char *id, Error *error) {
    if (!walk_find_person(walk, id)) {
        return true;
    }
    const Json *answer = ask_person(walk->provider, id, error);
    if (!answer || suite_code(answer)) {
        return answer;
    }
    const Json *user = json_get(answer, "result");
    const ListedPerson person = {
        .subject = id,
        .name = suite_get(user, "name"),
        .email = suite_either(suite_get(user, "org_email"), suite_get(user, "email")),
        .mobile = suite_get(user, "mobile"),
        .title = suite_get(user, "title"),
        .manager = suite_either(suite_get(user, "manager_userid"), ""),
        .departments = suite_texts(error->arena, json_get(user, "dept_id_list"))};
    return census_add_person(walk->census, &person, error);
}

static const Json *ask_department(const Walk *walk, const char *path, const char *id, Json *body,
                                  Error *error) {
    json_put_integer(error->arena, body, "dept_id", g_ascii_strtoll(id, NULL, 10));
    const SuiteCall call = {path, body, .is_patient = true};
    return json_get(ask(walk->provider, call, "result", error), "result");
}

static bool find_children(Walk *walk, const char *id, Error *error) {
    const Json *children = ask_department(walk, "/topapi/v2/department/listsub", id,
                                          json_new_object(error->arena), error);
    JSON_EACH (child, children) {
        walk_find_department(walk, suite_get(child, "dept_id"));
    }
    return children;
}

static bool read_department(Walk *walk, const char *id, Error *error) {
    const Json *found =
        ask_department(walk, "/topapi/v2/department/get", id, json_new_object(error->arena), error);
    const char *head = suite_text(json_first(json_get(found, "dept_manager_userid_list")));
    const ListedDepartment department = {id, suite_get(found, "name"),
                                         suite_get(found, "parent_id"), suite_either(head, "")};
    return found && walk_add_department(walk, department, error);
}

static bool read_members(Walk *walk, const char *id, Error *error) {
    Arena *arena = error->arena;
    Json *body = json_new_object(arena);
    json_put_integer(arena, body, "cursor",
                     walk->cursor ? g_ascii_strtoll(walk->cursor, NULL, 10) : 0);
    json_put_integer(arena, body, "size", PAGE_SIZE);
    const Json *page = ask_department(walk, "/topapi/v2/user/list", id, body, error);
    JSON_EACH (user, json_get(page, "list")) {
        if (!read_person(walk, suite_get(user, "userid"), error)) {
            return false;
        }
    }
    return page && walk_continue(walk, page, "next_cursor", error);
}

static bool read_directory(const Provider *provider, Census *census, Error *error) {
    Arena *arena = error->arena;
    Walk walk = walk_begin(provider, census, arena, "1");
    const Json *scope = ask_scope(provider, true, error);
    JSON_EACH (id, json_get(scope, "authed_dept")) {
        walk_find_department(&walk, suite_text(id));
    }
    const List people = suite_texts(arena, json_get(scope, "authed_user"));
    return scope && walk_each(&walk, find_children, &walk.departments, error) &&
           walk_each(&walk, read_department, &walk.departments, error) &&
           walk_each(&walk, read_members, &walk.departments, error) &&
           walk_each(&walk, read_person, &people, error);
}

/* Its Markdown has no escape to rely on, so what could make a link, a picture or a tag is widened.
 */
static char *as_markdown(Arena *arena, const char *text) {
    return suite_replace(arena, text,
                         PARAMS("[", "［", "]", "］", "<", "＜", ">", "＞", "*", "＊", "#", "＃",
                                "`", "｀", "\n", "  \n"));
}

static Json *write_card(Arena *arena, const PersonalNotice *notice) {
    const char *in_panel = url_with_query(arena, "dingtalk://dingtalkclient/page/link",
                                          PARAMS("url", notice->url, "pc_slide", "true"));
    g_autofree char *title =
        g_utf8_substring(notice->title, 0, MIN(g_utf8_strlen(notice->title, -1), TITLE_LENGTH_MAX));
    Json *message = params_to_json(arena, PARAMS("msgtype", "action_card"));
    Json *card = json_put(
        arena, message, "action_card",
        params_to_json(arena, PARAMS("title", title, "single_title",
                                     text_in(NOTICE_BUTTON, notice->language), "single_url",
                                     strlen(in_panel) <= URL_BYTES_MAX ? in_panel : notice->url)));
    char *markdown = arena_printf(arena, "### %s\n\n%s", as_markdown(arena, title),
                                  as_markdown(arena, notice->text));
    json_set(arena, card, "markdown", json_new_string(arena, markdown));
    while (strlen(json_print(arena, message)) > MESSAGE_BYTES_MAX && *markdown) {
        *g_utf8_offset_to_pointer(markdown, g_utf8_strlen(markdown, -1) * 9 / 10) = '\0';
        json_set(arena, card, "markdown",
                 json_new_string(arena, arena_printf(arena, "%s…", markdown)));
    }
    return message;
}

/* The name of the first of these lists that has anybody in it. */
static const char *filled_list(const Json *result, const char *const *names) {
    while (*names && !json_first(json_get(result, *names))) {
        names++;
    }
    return *names;
}

/* DingTalk says yes to every notice, and tells only afterwards which it has dropped. One that is
 * dropped as a repeat has arrived in an earlier attempt. */
static bool check_arrival(const Provider *provider, const Json *task, Error *error) {
    for (int tries = 1;; tries++) {
        const SuiteCall call = {"/topapi/message/corpconversation/getsendresult", .body = task};
        const Json *result = json_get(ask(provider, call, "send_result", error), "send_result");
        if (!result) {
            return false;
        }
        const char *ban = suite_get(json_first(json_get(result, "forbidden_list")), "code");
        if (ban) {
            const Text why = {"the person has had the day's limit", "已达到此人当日的消息上限"};
            return string_equals(ban, SAME_NOTICE_TODAY) ||
                   suite_refuse_notice(provider, why, ban, error);
        }
        const char *fault =
            filled_list(result, PARAMS("invalid_user_id_list", "failed_user_id_list"));
        if (fault) {
            return suite_refuse_notice(provider, OUT_OF_REACH, fault, error);
        }
        if (tries == RESULT_TRIES ||
            filled_list(result, PARAMS("unread_user_id_list", "read_user_id_list"))) {
            return true;
        }
        suite_wait(provider, tries);
    }
}

static bool notify(const Provider *provider, const PersonalNotice *notice, Error *error) {
    Arena *arena = error->arena;
    const Json *agent = suite_agent(provider, error);
    Json *body = params_to_json(arena, PARAMS("userid_list", notice->subject));
    json_put_copy(arena, body, "agent_id", agent);
    json_put(arena, body, "msg", write_card(arena, notice));
    const SuiteCall call = {"/topapi/message/corpconversation/asyncsend_v2", .body = body};
    const Json *sent = agent ? ask(provider, call, "task_id", error) : NULL;
    Json *task = json_new_object(arena);
    json_put_copy(arena, task, "agent_id", agent);
    json_put_copy(arena, task, "task_id", json_get(sent, "task_id"));
    return sent && check_arrival(provider, task, error);
}

const ProviderKind DINGTALK_PROVIDER = {"dingtalk",
                                        {"DingTalk", "钉钉"},
                                        SETTINGS,
                                        test,
                                        .begin = begin,
                                        .finish = finish,
                                        .app_mark = APP_MARK,
                                        .read_directory = read_directory,
                                        .ask_has_left = ask_has_left,
                                        .reuses_subjects = true,
                                        .notify = notify};
