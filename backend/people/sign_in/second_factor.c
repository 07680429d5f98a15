#include "backend/people/sign_in/second_factor.h"

#include <liboath/oath.h>
#include <qrencode.h>
#include <sodium.h>
#include <string.h>

#include "backend/people/directory/organisation.h"
#include "backend/people/directory/users.h"
#include "backend/people/sign_in/attempts.h"
#include "backend/people/sign_in/tokens.h"
#include "backend/platform/keys/vault.h"
#include "backend/platform/server/audit_log.h"
#include "backend/platform/server/revisions.h"
#include "backend/platform/support/clock.h"
#include "engine/base/duration.h"

static const ErrorType SECOND_FACTOR_REQUIRED = {
    "second_factor_required",
    ERROR_UNAUTHENTICATED,
    {"This account needs the code of its authenticator app.", "此账号需要验证器应用中的验证码。"},
    {"Sign in and give the code. A program needs a service account.",
     "请登录并输入验证码。程序请使用服务账号。"}};

static const ErrorType SECOND_FACTOR_SETUP_REQUIRED = {
    "second_factor_setup_required",
    ERROR_UNAUTHENTICATED,
    {"Admins must have two-step verification here.", "管理员必须开启两步验证。"},
    {"Sign in on the pages to set it up. A program needs a service account.",
     "请登录页面完成设置。程序请使用服务账号。"}};

static const ErrorType CODE_WRONG = {
    "code_wrong",
    ERROR_FORBIDDEN,
    {"The code is wrong, or has been used.", "验证码错误或已被使用。"},
    {"Wait for the next code, and check the phone’s clock.",
     "请等待下一个验证码，并检查手机时间是否准确。"}};

static const ErrorType SECOND_FACTOR_EXISTS = {
    "second_factor_exists",
    ERROR_CONFLICT,
    {"Two-step verification is on already.", "两步验证已开启。"},
    {"To move to another phone, turn it off first.", "如需更换手机，请先将其关闭。"}};

static const ErrorType SECOND_FACTOR_MISSING = {
    "second_factor_missing",
    ERROR_CONFLICT,
    {"Two-step verification has not been set up.", "尚未设置两步验证。"},
    {"Set it up on the page My account.", "请在“我的账号”页面设置。"}};

static const ErrorType SECOND_FACTOR_OWN = {
    "second_factor_own",
    ERROR_REFUSED,
    {"You need a code to turn off your own two-step verification.",
     "关闭本人的两步验证需要验证码。"},
    {"Use the page My account, or ask another admin.",
     "请在“我的账号”页面操作，或联系其他管理员。"}};

enum {
    SECRET_BYTES = 20,
    CODE_DIGITS = 6,
    STEP_SECONDS = 30,
    STEPS_OF_DRIFT = 1,
    /* From then on, the wait after a wrong code doubles from a minute up to 17 hours. */
    FAILURES_FREE = 5,
    DOUBLINGS_MAX = 10,
};

#define PLACE_OF(caller) PARAMS("second factor", (caller).tenant, (caller).user)

bool second_factor_load(Database *database, Account *account, Error *error) {
    Sql *sql = sql_of(error->arena,
                      "SELECT t.admins_need_second_factor, " HAS_SECOND_FACTOR_SQL " AS has_one"
                      " FROM id_user u JOIN id_tenant t ON t.id = u.tenant"
                      " WHERE u.tenant = %s AND u.id = %s",
                      account->tenant, account->user->person.id);
    const Result *result = database_run(database, sql, error);
    const Row *row = result ? result_row(result) : NULL;
    account->has_second_factor = row && row_bool(row, "has_one");
    account->needs_second_factor =
        row && row_bool(row, "admins_need_second_factor") && account->user->roles & ROLE_ADMIN;
    return result;
}

bool second_factor_require(const Account *account, Error *error) {
    if (account->has_second_factor) {
        return account->has_given_code || error_raise(error, &SECOND_FACTOR_REQUIRED, NULL);
    }
    return !account->needs_second_factor || error_raise(error, &SECOND_FACTOR_SETUP_REQUIRED, NULL);
}

/* Each row has a 1 for a dark module. None if the text is too long. */
static List qr_rows(Arena *arena, const char *text) {
    List rows = {0};
    QRcode *code = QRcode_encodeString8bit(text, 0, QR_ECLEVEL_M);
    for (int y = 0; code && y < code->width; y++) {
        GString *row = arena_string_buffer(arena);
        for (int x = 0; x < code->width; x++) {
            g_string_append_c(row, code->data[y * code->width + x] & 1 ? '1' : '0');
        }
        list_append(arena, &rows, row->str);
    }
    QRcode_free(code);
    return rows;
}

static const char *new_secret(Arena *arena) {
    char bytes[SECRET_BYTES];
    char *secret = NULL;
    randombytes_buf(bytes, sizeof bytes);
    if (oath_base32_encode(bytes, sizeof bytes, &secret, NULL) != OATH_OK) {
        g_error("There is no memory for a secret.");
    }
    return arena_own(arena, secret, free);
}

Json *second_factor_begin(Work *work, Error *error) {
    Arena *arena = work->arena;
    const Caller caller = work->caller;
    const AuditKey *key = audit_key_current(work->server, error);
    if (!key) {
        return NULL;
    }
    const char *secret = new_secret(arena);
    Sql *sql =
        sql_of(arena,
               "INSERT INTO id_second_factor (tenant, user_id, secret) VALUES (%s, %s, %s)"
               " ON DUPLICATE KEY UPDATE secret = IF(is_confirmed, secret, VALUES(secret))"
               " RETURNING is_confirmed",
               caller.tenant, caller.user, vault_encrypt(arena, key, PLACE_OF(caller), secret));
    const Result *result = work_write(work, sql, error);
    if (!result || row_bool(result_row(result), "is_confirmed")) {
        if (result) {
            error_raise(error, &SECOND_FACTOR_EXISTS, NULL);
        }
        return NULL;
    }
    const char *name = string_equals(caller.tenant, DEFAULT_TENANT)
                           ? caller.user
                           : arena_printf(arena, "%s (%s)", caller.user, caller.tenant);
    g_autofree char *label = g_uri_escape_string(name, NULL, false);
    const char *uri =
        arena_printf(arena, "otpauth://totp/Backflow:%s?secret=%s&issuer=Backflow", label, secret);
    Json *shown = params_to_json(arena, PARAMS("secret", secret, "uri", uri));
    json_put_strings(arena, shown, "qrRows", qr_rows(arena, uri));
    return shown;
}

/* The time step whose code it is, or 0. */
static int64_t step_of(const char *secret, const char *code) {
    char *bytes = NULL;
    size_t length = 0;
    if (strlen(code) != CODE_DIGITS ||
        oath_base32_decode(secret, strlen(secret), &bytes, &length) != OATH_OK) {
        return 0;
    }
    time_t now = clock_now_ms() / 1000;
    int drift = 0;
    int found =
        oath_totp_validate2(bytes, length, now, STEP_SECONDS, 0, STEPS_OF_DRIFT, &drift, code);
    free(bytes);
    return found < 0 ? 0 : now / STEP_SECONDS + drift;
}

/* The row stays locked, so guesses are taken one at a time on all servers. Gives it as it was. */
static const Row *check_code(Work *work, const Json *input, Error *error) {
    Arena *arena = work->arena;
    const Caller caller = work->caller;
    Sql *sql = sql_of(arena,
                      "SELECT secret, is_confirmed, last_step, failure_count, waits_until_ms"
                      " FROM id_second_factor WHERE tenant = %s AND user_id = %s FOR UPDATE",
                      caller.tenant, caller.user);
    const AuditKey *key = audit_key_current(work->server, error);
    const Result *result = key ? work_write(work, sql, error) : NULL;
    const Row *row = result ? result_row(result) : NULL;
    const char *secret = NULL;
    bool may_try =
        result && (row || error_raise(error, &SECOND_FACTOR_MISSING, NULL)) &&
        attempts_allow_after(row_integer(row, "waits_until_ms"), error) &&
        (vault_decrypt(work->server, arena, PLACE_OF(caller), row_text(row, "secret"), &secret) ||
         error_raise(error, &AUDIT_KEY_MISSING, PARAMS("folder", work->server->options.data)));
    if (!may_try) {
        return NULL;
    }
    int64_t step = step_of(secret, json_get_string(input, "code"));
    bool is_right = step > row_integer(row, "last_step");
    sql = sql_of(arena, "UPDATE id_second_factor SET ");
    if (is_right) {
        /* So that it moves to a new audit key. */
        sql_add(sql, "is_confirmed = TRUE, failure_count = 0, last_step = %ld, secret = %s", step,
                vault_encrypt(arena, key, PLACE_OF(caller), secret));
    } else {
        int64_t beyond = row_integer(row, "failure_count") + 1 - FAILURES_FREE;
        sql_add(sql, "failure_count = failure_count + 1, waits_until_ms = %ld",
                beyond < 0 ? 0 : clock_now_ms() + (MINUTE_MS << MIN(beyond, DOUBLINGS_MAX)));
    }
    sql_add(sql, " WHERE tenant = %s AND user_id = %s", caller.tenant, caller.user);
    bool is_taken =
        work_write(work, sql, error) &&
        (is_right || (work_commit(work, error) && error_raise(error, &CODE_WRONG, NULL)));
    return is_taken ? row : NULL;
}

/* Other sign-ins end, or one that still owes a code would open when the factor goes. */
static bool note_change(Work *work, const char *action, const char *user, Error *error) {
    work_announce(work, SUBJECT_PEOPLE);
    return tokens_end_sessions(work, user, work->caller.token, error) &&
           audit_log_add(work, action, user, NULL, error);
}

bool second_factor_accept(Work *work, const Json *input, Error *error) {
    const Row *before = check_code(work, input, error);
    return before && (row_bool(before, "is_confirmed") ||
                      note_change(work, "second-factor.created", work->caller.user, error));
}

static bool delete_factor(Work *work, const char *user, Error *error) {
    Sql *sql =
        sql_of(work->arena, "DELETE FROM id_second_factor WHERE tenant = %s AND user_id = %s",
               work->caller.tenant, user);
    const Result *deletion = work_write(work, sql, error);
    return deletion &&
           (!deletion->affected || note_change(work, "second-factor.deleted", user, error));
}

bool second_factor_give_up(Work *work, const Json *input, Error *error) {
    return check_code(work, input, error) && delete_factor(work, work->caller.user, error);
}

bool second_factor_remove(Work *work, const Json *input, Error *error) {
    const char *id = json_get_string(input, "id");
    return (!string_equals(id, work->caller.user) ||
            error_raise(error, &SECOND_FACTOR_OWN, NULL)) &&
           user_fetch(work, id, error) && delete_factor(work, id, error);
}

Json *second_factor_policy_fetch(Work *work, const Json *input G_GNUC_UNUSED, Error *error) {
    Sql *sql = sql_of(work->arena, "SELECT admins_need_second_factor FROM id_tenant WHERE id = %s",
                      work->caller.tenant);
    const Result *result = work_read(work, sql, error);
    if (!result) {
        return NULL;
    }
    Json *policy = json_new_object(work->arena);
    json_put_bool(work->arena, policy, "adminsNeedSecondFactor",
                  row_bool(result_row(result), "admins_need_second_factor"));
    return policy;
}

Json *second_factor_policy_save(Work *work, const Json *input, Error *error) {
    const char *tenant = work->caller.tenant;
    const Json *before = organisation_lock_lightly(work, error)
                             ? second_factor_policy_fetch(work, input, error)
                             : NULL;
    Sql *sql =
        sql_of(work->arena, "UPDATE id_tenant SET admins_need_second_factor = %d WHERE id = %s",
               json_get_bool(input, "adminsNeedSecondFactor"), tenant);
    Json *after = before && work_write(work, sql, error)
                      ? second_factor_policy_fetch(work, input, error)
                      : NULL;
    const Json *changes = after ? changes_between(work->arena, before, after) : NULL;
    work_announce(work, SUBJECT_PEOPLE);
    return !changes || audit_log_add(work, "tenant.changed", tenant, changes, error) ? after : NULL;
}
