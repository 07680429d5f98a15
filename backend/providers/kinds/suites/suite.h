/* What DingTalk, Feishu and WeCom have in common: a token for the company's own app, and failures
 * that come as a code in the JSON, often under HTTP 200. */
#pragma once

#include "backend/providers/call.h"

typedef struct Suite {
    ProviderCall (*token_call)(const Provider *provider, Arena *arena);
    const char *token_member;
    const char *seconds_member;
    bool is_bearer; /* or else the token goes in the query */
    const char *const *stale_token_codes;
    const char *const *busy_codes;
    const char *wait_header; /* with the seconds until a limit ends */
} Suite;

typedef struct SuiteCall {
    const char *url;
    const Json *body;
    bool is_tokenless;            /* it goes without the app's token, */
    const char *header;           /* and maybe with a person's, as a whole line */
    bool is_patient;              /* it waits out a limit, in place of failing */
    const char *const *tolerated; /* the codes that are left to the caller */
    const char *expected;         /* a member that any other answer must have */
} SuiteCall;

/* The answer, which is an object. A stale token is replaced once. */
const Json *suite_call(const Provider *provider, const Suite *suite, SuiteCall call, Error *error);
/* For a minute at most, and less if the server stops. */
void suite_wait(const Provider *provider, int64_t seconds);
/* NULL for a success. */
const char *suite_code(const Json *answer);
/* Fails if `value` is absent, since a gateway's or a ban's JSON must not pass for an empty list. */
bool suite_require(const Provider *provider, const Json *value, const char *name, Error *error);

/* The vendors quote numbers and booleans now and then. */
const char *suite_text(const Json *value);
const char *suite_get(const Json *object, const char *key);
bool suite_is_true(const Json *object, const char *key);
List suite_texts(Arena *arena, const Json *array);
/* The first that is not empty, or else the first that is there. */
const char *suite_either(const char *first, const char *second);
/* `base` may end in a slash, and `query` be NULL. */
const char *suite_url(Arena *arena, const char *base, const char *path, const char *const *query);
/* `pairs` has each text, then its replacement. */
char *suite_replace(Arena *arena, const char *text, const char *const *pairs);
/* The setting `agentId`, as a number. */
Json *suite_agent(const Provider *provider, Error *error);

// clang-format off
#define COMMON_SETTINGS \
    {"english", SETTING_SWITCH, \
     .label = {"New people begin in English, not Chinese", "新成员默认使用英文"}}, \
    {"matchById", SETTING_SWITCH, .is_advanced = true, \
     .label = {"User IDs there are the user names here, so let people in before any sync", \
               "该平台的用户 ID 就是 Backflow 用户名，无需先同步即可登录"}}
// clang-format on

/* No address or number is passed on: an admin types those in, and nobody verifies them. */
Identity suite_identity(const Provider *provider, const char *subject, const char *user_id);
/* These return false. */
bool suite_refuse_denied(const Provider *provider, Error *error);
bool suite_refuse_outsider(const Provider *provider, Error *error);
bool suite_refuse_notice(const Provider *provider, Text why, const char *code, Error *error);

extern const Text NOTICE_BUTTON;
extern const Text OUT_OF_REACH;
