/* Feishu, and Lark, which is the same under other hosts. A subject is an open_id: it needs no
 * permission, and is never given to another person. */
#include "backend/providers/kinds/suites/memo.h"
#include "backend/providers/kinds/suites/walk.h"

#define ROOT "0"
#define DEPARTMENT_OUT_OF_SIGHT "40004"
#define PERSON_OUT_OF_SIGHT "41050"
/* Unknown to this app, as after a change to another. */
#define FOREIGN_ID "99992351", "99992361"
/* Outside the app's availability, resigned, and frozen. */
#define MAY_NOT_SIGN_ON "20010", "20021", "20022"

static const Setting SETTINGS[] = {
    {"appId",
     SETTING_TEXT,
     {"App ID", "App ID"},
     {"Of a custom app, under Credentials & Basic Info.", "见企业自建应用的“凭证与基础信息”。"},
     .is_required = true},
    {"appSecret", SETTING_SECRET, {"App Secret", "App Secret"}, .is_required = true},
    {"lark", SETTING_SWITCH,
     .label = {"We use Lark (larksuite.com)", "使用国际版 Lark（larksuite.com）"}},
    COMMON_SETTINGS,
    {"apiUrl",
     SETTING_ADDRESS,
     {"Address of the API", "接口地址"},
     .fallback = "https://open.feishu.cn",
     .is_advanced = true},
    {"loginUrl",
     SETTING_ADDRESS,
     {"Address of the sign-on", "登录地址"},
     .fallback = "https://accounts.feishu.cn",
     .is_advanced = true},
    {0},
};

static const char *url_of(const Provider *provider, Arena *arena, const char *base,
                          const char *path, const char *const *query) {
    if (provider_switch(provider, "lark")) {
        base = suite_replace(arena, base, PARAMS(".feishu.cn", ".larksuite.com"));
    }
    return suite_url(arena, base, path, query);
}

static const char *api(const Provider *provider, Arena *arena, const char *path,
                       const char *const *query) {
    return url_of(provider, arena, provider_text(provider, "apiUrl"),
                  arena_printf(arena, "/open-apis%s", path), query);
}

static ProviderCall token_call(const Provider *provider, Arena *arena) {
    return (ProviderCall){
        api(provider, arena, "/auth/v3/tenant_access_token/internal", NULL),
        .json = params_to_json(arena, PARAMS("app_id", provider_text(provider, "appId"),
                                             "app_secret", provider_text(provider, "appSecret")))};
}

static const Suite FEISHU = {token_call,
                             "tenant_access_token",
                             "expire",
                             .is_bearer = true,
                             .stale_token_codes = PARAMS("99991663"),
                             .busy_codes = PARAMS("99991400", "230020"),
                             .wait_header = "x-ogw-ratelimit-reset"};

static const Json *ask_tenant_key(const Provider *provider, Error *error) {
    const SuiteCall call = {.url = api(provider, error->arena, "/tenant/v2/tenant/query", NULL)};
    const Json *answer = suite_call(provider, &FEISHU, call, error);
    const Json *key = json_get(json_get(json_get(answer, "data"), "tenant"), "tenant_key");
    return answer && suite_require(provider, key, "tenant_key", error) ? key : NULL;
}

static bool test(const Provider *provider, Error *error) {
    memo_drop_token(provider, error->arena);
    const SuiteCall scope = {.url = api(provider, error->arena, "/contact/v3/scopes", NULL)};
    return ask_tenant_key(provider, error) && suite_call(provider, &FEISHU, scope, error);
}

/* The one page shows a QR code in a browser, and passes straight on in the app. */
static const char *begin(const Provider *provider, const SignOn *sign_on, Error *error) {
    return url_of(provider, error->arena, provider_text(provider, "loginUrl"),
                  "/open-apis/authen/v1/authorize",
                  PARAMS("client_id", provider_text(provider, "appId"), "response_type", "code",
                         "redirect_uri", sign_on->return_url, "state", sign_on->state));
}

static const Json *ask_of_visitor(const Provider *provider, SuiteCall call, Error *error) {
    const char *const barred[] = {MAY_NOT_SIGN_ON, NULL};
    call.is_tokenless = true;
    call.tolerated = barred;
    const Json *answer = suite_call(provider, &FEISHU, call, error);
    return !suite_code(answer) || suite_refuse_outsider(provider, error) ? answer : NULL;
}

static const Json *redeem(const Provider *provider, const SignOn *sign_on, const char *code,
                          Error *error) {
    Arena *arena = error->arena;
    const SuiteCall exchange = {
        url_of(provider, arena, provider_text(provider, "loginUrl"), "/oauth/v3/token", NULL),
        .body = params_to_json(arena, PARAMS("grant_type", "authorization_code", "client_id",
                                             provider_text(provider, "appId"), "client_secret",
                                             provider_text(provider, "appSecret"), "code", code,
                                             "redirect_uri", sign_on->return_url))};
    const Json *grant = ask_of_visitor(provider, exchange, error);
    const char *token = suite_get(grant, "access_token");
    const SuiteCall call = {
        api(provider, arena, "/authen/v1/user_info", NULL),
        .header = arena_printf(arena, "Authorization: Bearer %s", token ? token : "")};
    return grant ? ask_of_visitor(provider, call, error) : NULL;
}

static bool finish(const Provider *provider, const SignOn *sign_on, Identity *identity,
                   Error *error) {
    const char *code = suite_get(sign_on->answer, "code");
    if (!code) {
        return suite_refuse_denied(provider, error);
    }
    const Json *answer = redeem(provider, sign_on, code, error);
    const Json *ours = answer ? ask_tenant_key(provider, error) : NULL;
    const Json *person = json_get(answer, "data");
    *identity =
        suite_identity(provider, suite_get(person, "open_id"), suite_get(person, "user_id"));
    const char *theirs = suite_get(person, "tenant_key");
    bool is_staff =
        !string_is_empty(identity->subject) && theirs && string_equals(theirs, suite_text(ours));
    return ours && (is_staff || suite_refuse_outsider(provider, error));
}

static const char *contact_path(Arena *arena, const char *kind, const char *id, const char *tail) {
    g_autofree char *escaped = g_uri_escape_string(id, NULL, false);
    return arena_printf(arena, "/contact/v3/%s/%s%s", kind, escaped, tail);
}

static const Json *ask_directory(const Provider *provider, const char *path,
                                 const char *const *query, const char *const *tolerated,
                                 Error *error) {
    const SuiteCall call = {api(provider, error->arena, path, query), .is_patient = true,
                            .tolerated = tolerated, .expected = "data"};
    return suite_call(provider, &FEISHU, call, error);
}

static const Json *ask_person(const Provider *provider, const char *id, Error *error) {
    return ask_directory(provider, contact_path(error->arena, "users", id, ""), NULL,
                         PARAMS(PERSON_OUT_OF_SIGHT, FOREIGN_ID), error);
}

static bool is_barred(const Json *user) {
    const Json *status = json_get(user, "status");
    return suite_is_true(status, "is_resigned") || suite_is_true(status, "is_exited") ||
           suite_is_true(status, "is_frozen");
}

static bool ask_has_left(const Provider *provider, const char *subject, bool *has_left,
                         Error *error) {
    const Json *answer = ask_person(provider, subject, error);
    *has_left = is_barred(json_get(json_get(answer, "data"), "user"));
    return answer;
}

/* What the app has no permission for is left out, and so stays as it is. */
static bool add_person(Walk *walk, const Json *user, Error *error) {
    ListedPerson person = {
        .subject = suite_get(user, "open_id"),
        .user_id = suite_get(user, "user_id"),
        .name = suite_get(user, "name"),
        .email = suite_either(suite_get(user, "enterprise_email"), suite_get(user, "email")),
        .mobile = suite_get(user, "mobile"),
        .title = suite_get(user, "job_title"),
        .manager = suite_get(user, "leader_user_id"),
        .has_left = is_barred(user)};
    JSON_EACH (order, json_get(user, "orders")) {
        if (suite_is_true(order, "is_primary_dept") && suite_get(order, "department_id")) {
            list_append(error->arena, &person.departments, suite_get(order, "department_id"));
        }
    }
    list_append_all(error->arena, &person.departments,
                    suite_texts(error->arena, json_get(user, "department_ids")));
    return census_add_person(walk->census, &person, error);
}

static bool read_person(Walk *walk, const char *id, Error *error) {
    const Json *answer = ask_person(walk->provider, id, error);
    return answer && (suite_code(answer) ||
                      add_person(walk, json_get(json_get(answer, "data"), "user"), error));
}

static bool read_members(Walk *walk, const char *id, Error *error) {
    const Json *page = json_get(
        ask_directory(walk->provider, "/contact/v3/users/find_by_department",
                      PARAMS("department_id", id, "page_size", "50", "page_token", walk->cursor),
                      NULL, error),
        "data");
    JSON_EACH (user, json_get(page, "items")) {
        if (!add_person(walk, user, error)) {
            return false;
        }
    }
    return page && walk_continue(walk, page, "page_token", error);
}

static ListedDepartment department_of(const Json *item) {
    return (ListedDepartment){suite_get(item, "open_department_id"), suite_get(item, "name"),
                              suite_get(item, "parent_department_id"),
                              suite_get(item, "leader_user_id")};
}

/* Only an app that sees everybody may list the root. */
static bool read_descendants(Walk *walk, const char *id, Error *error) {
    const Json *answer = ask_directory(
        walk->provider, contact_path(error->arena, "departments", id, "/children"),
        PARAMS("fetch_child", "true", "page_size", "50", "page_token", walk->cursor),
        PARAMS(string_equals(id, ROOT) && !walk->cursor ? DEPARTMENT_OUT_OF_SIGHT : NULL), error);
    if (!answer || suite_code(answer)) {
        return answer;
    }
    walk_find_department(walk, id);
    const Json *page = json_get(answer, "data");
    JSON_EACH (item, json_get(page, "items")) {
        const ListedDepartment department = department_of(item);
        walk_find_department(walk, department.subject);
        if (!census_add_department(walk->census, &department, error)) {
            return false;
        }
    }
    return walk_continue(walk, page, "page_token", error);
}

static bool read_department(Walk *walk, const char *id, Error *error) {
    const Json *answer = ask_directory(
        walk->provider, contact_path(error->arena, "departments", id, ""), NULL, NULL, error);
    return answer &&
           walk_add_department(
               walk, department_of(json_get(json_get(answer, "data"), "department")), error);
}

static bool read_scope(Walk *walk, const char *id G_GNUC_UNUSED, Error *error) {
    const Json *page =
        json_get(ask_directory(walk->provider, "/contact/v3/scopes",
                               PARAMS("page_size", "100", "page_token", walk->cursor), NULL, error),
                 "data");
    LIST_EACH (const char, department,
               suite_texts(error->arena, json_get(page, "department_ids"))) {
        walk_find_department(walk, department);
    }
    LIST_EACH (const char, person, suite_texts(error->arena, json_get(page, "user_ids"))) {
        if (!read_person(walk, person, error)) {
            return false;
        }
    }
    return page && walk_continue(walk, page, "page_token", error);
}

static bool read_narrow_scope(Walk *walk, Error *error) {
    if (!walk_pages(walk, read_scope, NULL, error)) {
        return false;
    }
    const List tops = list_copy(walk->arena, walk->departments);
    return walk_each(walk, read_descendants, &tops, error) &&
           walk_each(walk, read_department, &tops, error);
}

static bool read_directory(const Provider *provider, Census *census, Error *error) {
    Walk walk = walk_begin(provider, census, error->arena, ROOT);
    return walk_pages(&walk, read_descendants, ROOT, error) &&
           (walk.departments.count || read_narrow_scope(&walk, error)) &&
           walk_each(&walk, read_members, &walk.departments, error);
}

static Json *with_text(Arena *arena, Json *element, const char *key, const char *text) {
    json_put(arena, element, key,
             params_to_json(arena, PARAMS("tag", "plain_text", "content", text)));
    return element;
}

static Json *write_card(const Provider *provider, Arena *arena, const PersonalNotice *notice) {
    const char *in_panel =
        url_of(provider, arena, "https://applink.feishu.cn", "/client/web_url/open",
               PARAMS("mode", "sidebar-semi", "url", notice->url));
    Json *card = json_new_object(arena);
    json_put(arena, card, "header",
             with_text(arena, json_new_object(arena), "title", notice->title));
    Json *elements = json_put(arena, card, "elements", json_new_array(arena));
    json_append(
        arena, elements,
        with_text(arena, params_to_json(arena, PARAMS("tag", "div")), "text", notice->text));
    Json *row = json_append(arena, elements, params_to_json(arena, PARAMS("tag", "action")));
    Json *button =
        params_to_json(arena, PARAMS("tag", "button", "type", "primary", "url", in_panel));
    json_append(arena, json_put(arena, row, "actions", json_new_array(arena)),
                with_text(arena, button, "text", text_in(NOTICE_BUTTON, notice->language)));
    return card;
}

static bool notify(const Provider *provider, const PersonalNotice *notice, Error *error) {
    Arena *arena = error->arena;
    const SuiteCall call = {
        api(provider, arena, "/im/v1/messages", PARAMS("receive_id_type", "open_id")),
        .body = params_to_json(arena, PARAMS("receive_id", notice->subject, "msg_type",
                                             "interactive", "content",
                                             json_print(arena, write_card(provider, arena, notice)),
                                             "uuid", notice->id))};
    const Json *sent = suite_call(provider, &FEISHU, call, error);
    return sent && suite_require(provider, json_get(json_get(sent, "data"), "message_id"),
                                 "message_id", error);
}

const ProviderKind FEISHU_PROVIDER = {"feishu",
                                      {"Feishu or Lark", "飞书"},
                                      SETTINGS,
                                      test,
                                      .begin = begin,
                                      .finish = finish,
                                      .app_mark = "Lark/",
                                      .read_directory = read_directory,
                                      .ask_has_left = ask_has_left,
                                      .notify = notify};
