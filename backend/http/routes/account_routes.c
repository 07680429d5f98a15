/* Who can sign in, one-time links to set a password, and the second factor. */
#include <string.h>

#include "backend/features/accounts/invitations.h"
#include "backend/http/authentication.h"
#include "backend/http/session.h"
#include "backend/people/directory/organisation.h"
#include "backend/people/sign_in/account_list.h"
#include "backend/people/sign_in/links.h"
#include "backend/people/sign_in/second_factor.h"
#include "backend/platform/support/csv_writer.h"

static bool issue_links(Request *request, Error *error) {
    const Json *input = request_input(request, error);
    const Json *links = input ? invitations_issue(request->work, input, error) : NULL;
    request->reply.body_to_remember = "{\"items\":[]}";
    return links && reply_json(request, 200, links);
}

static bool export_links(Request *request, Error *error) {
    const Json *input = request_input(request, error);
    const char *csv = input ? invitations_export(request->work, input, error) : NULL;
    return csv && reply_file(request, "links.csv", CSV_CONTENT_TYPE, csv, strlen(csv));
}

static bool use_link(Request *request, Error *error) {
    Work *work = request->work;
    const Json *input = request_input(request, error);
    return input && origin_require(request_origin(request), ORIGIN_UNSAID, error) &&
           link_use(work, input, error) && work_commit(work, error) &&
           session_begin(request, work->caller.tenant, work->caller.user, error);
}

static bool require_person(const Caller *caller, Error *error) {
    return caller_require_in_person(caller, error) &&
           (!caller->is_service_account ||
            error_raise(error, &PERSON_REQUIRED, PARAMS("name", caller->name)));
}

static bool begin_second_factor(Request *request, Error *error) {
    const Json *shown =
        require_person(&request->caller, error) ? second_factor_begin(request->work, error) : NULL;
    request->reply.body_to_remember = "{}";
    return shown && reply_json(request, 200, shown);
}

static bool give_code(Request *request, Error *error) {
    const Json *input =
        require_person(&request->caller, error) ? request_input(request, error) : NULL;
    request->idempotency = (Idempotency){0}; /* the answer holds a token, which must not be kept */
    return input && second_factor_accept(request->work, input, error) &&
           session_renew_with_code(request, error);
}

static bool give_up_second_factor(Work *work, const Json *input, Error *error) {
    return require_person(&work->caller, error) && second_factor_give_up(work, input, error);
}

#define USERS "{users: [" ID_SHAPE "](1..1000)}"
#define CODE "{code: string(16)}"
#define POLICY "{adminsNeedSecondFactor: boolean}"

static const Route ROUTES[] = {
    {"GET", "/accounts", MAY_MANAGE_PEOPLE, .call = account_list,
     .summary = "List the people who have not left, and whether each can sign in",
     .query = "{q?, ids?, canSignIn?: boolean, hasLink?: boolean}", .reply = "page(AccountState)"},
    {"GET", "/accounts/count", MAY_MANAGE_PEOPLE, .call = account_count,
     .summary = "How many cannot sign in yet, and how many of those have a link",
     .reply = "{people: integer, waiting: integer, invited: integer}"},
    {"POST", "/password-links/send", MAY_MANAGE_PEOPLE, .call = invitations_send,
     .summary = "Send people a link to set their password, by mail or chat", .body = USERS,
     .reply = "{sent: [string], unreachable: [string]}"},
    {"POST", "/password-links", MAY_MANAGE_PEOPLE, issue_links,
     .summary = "Make such links to hand out. Only this answer holds them", .body = USERS,
     .reply = "{items: [{id, name, link, expiresAt: time}]}"},
    {"POST", "/password-links/export", MAY_MANAGE_PEOPLE, export_links,
     .summary = "The same, as a spreadsheet", .body = USERS, .reply = "file(text/csv)"},
    {"POST", "/password-links/forgot", ACCESS_PUBLIC, .act = invitations_remind_later,
     .summary = "Ask for a link by id or e-mail address. The answer is the same for anybody",
     .body = "{user: " NAME_SHAPE ", tenant?: " ID_SHAPE "}", .body_bytes_max = LOGIN_BYTES_MAX},
    {"POST", "/password-links/check", ACCESS_PUBLIC, .call = link_describe,
     .summary = "Whose link this is. It stays valid", .body = "{token: string(128)}",
     .reply = "{user, name, tenant, hasPassword: boolean}", .body_bytes_max = LOGIN_BYTES_MAX},
    {"POST", "/password-links/use", ACCESS_PUBLIC, use_link,
     .summary = "Set the password with a link, and sign in",
     .body = "{token: string(128), password: " PASSWORD_SHAPE "}", .reply = "Session",
     .body_bytes_max = LOGIN_BYTES_MAX},

    {"POST", "/me/second-factor", ACCESS_SIGNED_IN, begin_second_factor,
     .summary = "A new TOTP secret, which counts once a code has confirmed it",
     .reply = "{secret?, uri?, qrRows?: [string]}", .flags = ROUTE_BEFORE_CODE},
    {"POST", "/me/second-factor/code", ACCESS_SIGNED_IN, give_code,
     .summary = "Confirm that secret, or complete a sign-in. It gives a new token", .body = CODE,
     .reply = "Session", .flags = ROUTE_BEFORE_CODE},
    {"POST", "/me/second-factor/remove", ACCESS_SIGNED_IN, .act = give_up_second_factor,
     .summary = "Turn my second factor off", .body = CODE},
    {"DELETE", "/users/{id}/second-factor", MAY_MANAGE_PEOPLE, .act = second_factor_remove,
     .summary = "Remove somebody else's second factor, and sign them out"},
    {"GET", "/sign-in-policy", MAY_MANAGE_PEOPLE, .call = second_factor_policy_fetch,
     .summary = "Whether admins must have a second factor", .reply = POLICY},
    {"PUT", "/sign-in-policy", MAY_MANAGE_PEOPLE, .call = second_factor_policy_save,
     .summary = "Require a second factor of admins, or not", .body = POLICY, .reply = POLICY},
    {0},
};

static const NamedShape SHAPES[] = {
    {"AccountState", "{id, name, email?, departmentName?, canSignIn: boolean,"
                     " hasSecondFactor: boolean, linkExpiresAt?: time}"},
    {0},
};

const RouteTable account_routes = {
    .prefix = API_PREFIX, .tag = "Sign-in", .routes = ROUTES, .shapes = SHAPES};
