/* WeCom. A subject is a userid in lower case, since WeCom spells one in either. */
#include <string.h>

#include "backend/providers/kinds/suites/memo.h"
#include "backend/providers/kinds/suites/walk.h"

#define APP_MARK "wxwork/"
#define ROOT "1"
#define NO_SUCH_PERSON "60111"
#define OUT_OF_SIGHT "60011"
#define STATUS_ACTIVE "1"
#define STATUS_DISABLED "2"
#define STATUS_LEFT "5"

enum {
    /* WeCom drops, and does not tell, what passes 30 a minute or 1,000 an hour for one person. */
    NOTICES_PER_MINUTE = 15
};

static const Setting SETTINGS[] = {
    {"corpId",
     SETTING_TEXT,
     {"Company ID", "企业 ID"},
     {"Under My Company in WeCom's admin console.", "见企业微信管理后台的“我的企业”。"},
     .is_required = true},
    {"agentId",
     SETTING_TEXT,
     {"AgentId", "AgentId"},
     {"Of a self-built app, which must list this server's IP address as trusted.",
      "自建应用的编号。须将本服务器的 IP 加入该应用的“企业可信 IP”。"},
     .is_required = true},
    {"appSecret", SETTING_SECRET, {"Secret", "Secret"}, .is_required = true},
    COMMON_SETTINGS,
    {"apiUrl",
     SETTING_ADDRESS,
     {"Address of the API", "接口地址"},
     .fallback = "https://qyapi.weixin.qq.com",
     .is_advanced = true},
    {"loginUrl",
     SETTING_ADDRESS,
     {"Address of the QR code", "扫码登录地址"},
     .fallback = "https://login.work.weixin.qq.com",
     .is_advanced = true},
    {"appLoginUrl",
     SETTING_ADDRESS,
     {"Address of the sign-on in the app", "应用内登录地址"},
     .fallback = "https://open.weixin.qq.com",
     .is_advanced = true},
    {0},
};

static const char *api(const Provider *provider, Arena *arena, const char *path,
                       const char *const *query) {
    return suite_url(arena, provider_text(provider, "apiUrl"),
                     arena_printf(arena, "/cgi-bin%s", path), query);
}

static ProviderCall token_call(const Provider *provider, Arena *arena) {
    return (ProviderCall){.url = api(provider, arena, "/gettoken",
                                     PARAMS("corpid", provider_text(provider, "corpId"),
                                            "corpsecret", provider_text(provider, "appSecret")))};
}

static const Suite WECOM = {token_call, "access_token", "expires_in",
                            .stale_token_codes = PARAMS("40014", "42001"),
                            .busy_codes = PARAMS("-1", "45009", "45033")};

static const char *subject_of(Arena *arena, const char *id) {
    return id ? arena_own(arena, g_ascii_strdown(id, -1), g_free) : NULL;
}

static const Json *ask(const Provider *provider, SuiteCall call, const char *member, Error *error) {
    call.expected = member;
    return suite_call(provider, &WECOM, call, error);
}

static const Json *ask_app(const Provider *provider, bool is_patient, Error *error) {
    const SuiteCall call = {api(provider, error->arena, "/agent/get",
                                PARAMS("agentid", provider_text(provider, "agentId"))),
                            .is_patient = is_patient};
    return ask(provider, call, "agentid", error);
}

static bool test(const Provider *provider, Error *error) {
    memo_drop_token(provider, error->arena);
    return suite_agent(provider, error) && ask_app(provider, false, error);
}

static const char *begin(const Provider *provider, const SignOn *sign_on, Error *error) {
    Arena *arena = error->arena;
    const char *corp = provider_text(provider, "corpId");
    const char *agent = provider_text(provider, "agentId");
    if (!strstr(sign_on->user_agent, APP_MARK)) {
        return suite_url(arena, provider_text(provider, "loginUrl"), "/wwlogin/sso/login",
                         PARAMS("login_type", "CorpApp", "appid", corp, "agentid", agent,
                                "redirect_uri", sign_on->return_url, "state", sign_on->state));
    }
    const char *url = suite_url(
        arena, provider_text(provider, "appLoginUrl"), "/connect/oauth2/authorize",
        PARAMS("appid", corp, "redirect_uri", sign_on->return_url, "response_type", "code", "scope",
               "snsapi_base", "state", sign_on->state, "agentid", agent));
    return arena_printf(arena, "%s#wechat_redirect", url);
}

static const Json *ask_person(const Provider *provider, const char *id, bool is_patient,
                              Error *error) {
    const SuiteCall call = {api(provider, error->arena, "/user/get", PARAMS("userid", id)),
                            .is_patient = is_patient,
                            .tolerated = PARAMS(NO_SUCH_PERSON, OUT_OF_SIGHT)};
    return ask(provider, call, "userid", error);
}

/* A code is good also for an outsider, who has no userid, for the staff of a linked company, whose
 * userid has a slash, and for a member whom the app is not meant for. */
static bool finish(const Provider *provider, const SignOn *sign_on, Identity *identity,
                   Error *error) {
    const char *code = suite_get(sign_on->answer, "code");
    if (!code) {
        return suite_refuse_denied(provider, error);
    }
    const SuiteCall call = {
        .url = api(provider, error->arena, "/auth/getuserinfo", PARAMS("code", code))};
    const Json *visitor = suite_call(provider, &WECOM, call, error);
    const char *id = suite_get(visitor, "userid");
    if (string_is_empty(id) || strchr(id, '/')) {
        return visitor && suite_refuse_outsider(provider, error);
    }
    const Json *user = ask_person(provider, id, false, error);
    *identity = suite_identity(provider, subject_of(error->arena, id), id);
    return user && (string_equals(suite_get(user, "status"), STATUS_ACTIVE) ||
                    suite_refuse_outsider(provider, error));
}

static bool is_barred(const Json *user) {
    const char *status = suite_get(user, "status");
    return string_equals(status, STATUS_DISABLED) || string_equals(status, STATUS_LEFT);
}

static bool ask_has_left(const Provider *provider, const char *subject, bool *has_left,
                         Error *error) {
    const Json *user = ask_person(provider, subject, true, error);
    *has_left = is_barred(user) || string_equals(suite_code(user), NO_SUCH_PERSON);
    return user;
}

/* A leader whom the app cannot see is left out, so none means none only if it sees everybody. */
static const char *leader_of(const Walk *walk, Arena *arena, const Json *leaders) {
    const char *leader = subject_of(arena, suite_text(json_first(leaders)));
    return suite_either(leader, leaders && walk_sees_root(walk) ? "" : NULL);
}

static bool add_person(Walk *walk, const Json *user, Error *error) {
    Arena *arena = error->arena;
    ListedPerson person = {.subject = subject_of(arena, suite_get(user, "userid")),
                           .user_id = suite_get(user, "userid"),
                           .name = suite_get(user, "name"),
                           .email =
                               suite_either(suite_get(user, "biz_mail"), suite_get(user, "email")),
                           .mobile = suite_get(user, "mobile"),
                           .title = suite_get(user, "position"),
                           .manager = leader_of(walk, arena, json_get(user, "direct_leader")),
                           .has_left = is_barred(user)};
    if (suite_get(user, "main_department")) {
        list_append(arena, &person.departments, suite_get(user, "main_department"));
    }
    list_append_all(arena, &person.departments, suite_texts(arena, json_get(user, "department")));
    return census_add_person(walk->census, &person, error);
}

static bool read_person(Walk *walk, const char *id, Error *error) {
    const Json *user = ask_person(walk->provider, id, true, error);
    return user && (suite_code(user) || add_person(walk, user, error));
}

static bool read_members(Walk *walk, const char *id, Error *error) {
    const SuiteCall call = {
        api(walk->provider, error->arena, "/user/list", PARAMS("department_id", id)),
        .is_patient = true};
    const Json *answer = ask(walk->provider, call, "userlist", error);
    JSON_EACH (user, json_get(answer, "userlist")) {
        if (!add_person(walk, user, error)) {
            return false;
        }
    }
    return answer;
}

static bool read_departments(Walk *walk, const char *id G_GNUC_UNUSED, Error *error) {
    const SuiteCall call = {api(walk->provider, error->arena, "/department/list", NULL),
                            .is_patient = true};
    const Json *all = json_get(ask(walk->provider, call, "department", error), "department");
    JSON_EACH (item, all) {
        walk_find_department(walk, suite_get(item, "id"));
    }
    JSON_EACH (item, all) {
        const ListedDepartment department = {
            suite_get(item, "id"), suite_get(item, "name"), suite_get(item, "parentid"),
            leader_of(walk, error->arena, json_get(item, "department_leader"))};
        if (!walk_add_department(walk, department, error)) {
            return false;
        }
    }
    return all;
}

static bool read_directory(const Provider *provider, Census *census, Error *error) {
    Walk walk = walk_begin(provider, census, error->arena, ROOT);
    const Json *app = ask_app(provider, true, error);
    List people = {0};
    JSON_EACH (user, json_get(json_get(app, "allow_userinfos"), "user")) {
        if (suite_get(user, "userid")) {
            list_append(error->arena, &people, suite_get(user, "userid"));
        }
    }
    return app && walk_pages(&walk, read_departments, NULL, error) &&
           walk_each(&walk, read_members, &walk.departments, error) &&
           walk_each(&walk, read_person, &people, error);
}

static bool notify(const Provider *provider, const PersonalNotice *notice, Error *error) {
    Arena *arena = error->arena;
    if (memo_count_notice(provider, arena, notice->subject) > NOTICES_PER_MINUTE) {
        return provider_fail(provider, arena_printf(arena, "> %d/min", NOTICES_PER_MINUTE), error);
    }
    Json *agent = suite_agent(provider, error);
    Json *body = params_to_json(arena, PARAMS("touser", notice->subject, "msgtype", "textcard"));
    json_put(arena, body, "agentid", agent);
    json_put_integer(arena, body, "enable_duplicate_check", 1);
    const char *const *no_tags = PARAMS("<", "＜", ">", "＞", "\n", "<br>");
    json_put(arena, body, "textcard",
             params_to_json(
                 arena, PARAMS("title", suite_replace(arena, notice->title, no_tags), "description",
                               suite_replace(arena, notice->text, no_tags), "url", notice->url,
                               "btntxt", text_in(NOTICE_BUTTON, notice->language))));
    const SuiteCall call = {api(provider, arena, "/message/send", NULL), .body = body};
    const Json *sent = agent ? ask(provider, call, "errcode", error) : NULL;
    for (const char *const *list = PARAMS("invaliduser", "unlicenseduser"); *list; list++) {
        if (!string_is_empty(suite_get(sent, *list))) {
            return suite_refuse_notice(provider, OUT_OF_REACH, *list, error);
        }
    }
    return sent;
}

const ProviderKind WECOM_PROVIDER = {"wecom",
                                     {"WeCom", "企业微信"},
                                     SETTINGS,
                                     test,
                                     .begin = begin,
                                     .finish = finish,
                                     .app_mark = APP_MARK,
                                     .read_directory = read_directory,
                                     .ask_has_left = ask_has_left,
                                     .reuses_subjects = true,
                                     .notify = notify};
