/* A provider is a tenant's connection to a system that knows its people. Each kind of such system
 * is a file in kinds/ and a row in provider.c. A kind only talks to its system: which account a
 * person gets, and what a sync changes, is decided outside it, alike for all.
 *
 * A provider knows a person by a subject, an id that outlives a change of name or address. Sign-on,
 * the directory and notices must all spell it in the same way.
 *
 * A kind's functions run on any thread, outside a transaction, and allocate in the error's arena.
 */
#pragma once

#include "backend/platform/server/work.h"

typedef struct ProviderKind ProviderKind;

typedef struct Provider {
    Server *server;
    const char *tenant;
    const char *id;
    const char *name;
    const ProviderKind *kind;
    const Json *settings; /* with the secrets decrypted; NULL if they cannot be */
    bool signs_on;
    bool sends_notices;
    int sync_hours; /* between syncs; 0 for only by hand */
} Provider;

typedef enum SettingType {
    SETTING_TEXT,
    SETTING_SECRET,  /* never shown again */
    SETTING_ADDRESS, /* where secrets are sent, so a change asks for them again */
    SETTING_LINES,
    SETTING_SWITCH,
} SettingType;

/* The admin's page is drawn from these. */
typedef struct Setting {
    const char *name;
    SettingType type;
    Text label;
    Text hint;
    const char *fallback; /* for a text that is left empty */
    bool is_required;
    bool is_advanced; /* folded away on the page */
} Setting;

/* One sign-on in a browser, from leaving for the provider to coming back. */
typedef struct SignOn {
    const char *return_url; /* the same for every sign-on */
    /* Random, in letters and digits. The state is checked before `finish`, and works once. */
    const char *state;
    const char *nonce;
    const char *verifier;
    const char *user_agent; /* never NULL */
    const Json *answer;     /* for `finish`: the query with which the browser came back */
} SignOn;

/* Who has signed on. If no account is linked to the subject, the next two may find one, so a kind
 * sets them only where the provider vouches for them. */
typedef struct Identity {
    const char *subject;
    const char *user_id;
    const char *verified_email;
    const char *email; /* finds nobody, and only bears out `user_id` */
} Identity;

/* In both of these, a NULL text means that the provider does not say, and leaves what Backflow has.
 * An empty parent, head or manager says that there is none, which clears only a sync's own. */
typedef struct ListedDepartment {
    const char *subject;
    const char *name;
    const char *parent; /* a subject; one that is not listed counts as none */
    const char *head;   /* a person's subject */
} ListedDepartment;

typedef struct ListedPerson {
    const char *subject;
    const char *user_id; /* for a new account, or of the one to link; NULL for the subject */
    const char *name;
    const char *email;
    const char *mobile;
    const char *title;
    const char *manager; /* a subject */
    List departments;    /* subjects, the main one first; none leaves what Backflow has */
    bool has_left;       /* or is barred */
    bool is_unlisted;    /* set by the sync itself */
} ListedPerson;

/* Takes a directory in any order, and copies what it keeps, so each page can have its own arena.
 * Of a subject that comes twice, the first counts. */
typedef struct Census Census;
bool census_add_department(Census *census, const ListedDepartment *department, Error *error);
bool census_add_person(Census *census, const ListedPerson *person, Error *error);

typedef struct PersonalNotice {
    const char *id; /* the same in each attempt */
    const char *subject;
    const char *title;
    const char *text;
    const char *url;
    Language language;
} PersonalNotice;

/* What a kind cannot do is NULL. */
struct ProviderKind {
    const char *name;
    Text label;
    const Setting *settings; /* ends in {0} */
    /* For the test button: tries the settings, and changes nothing. */
    bool (*test)(const Provider *provider, Error *error);

    /* People sign on at the URL that `begin` gives, */
    const char *(*begin)(const Provider *provider, const SignOn *sign_on, Error *error);
    bool (*finish)(const Provider *provider, const SignOn *sign_on, Identity *identity,
                   Error *error);
    /* or type their password into Backflow's page. A wrong one leaves the subject NULL. */
    bool (*check_password)(const Provider *provider, const char *user, const char *password,
                           Identity *identity, Error *error);
    /* In a browser whose User-Agent has this, the sign-on begins unasked. */
    const char *app_mark;

    /* All or nothing: after a failure, no sync takes place. */
    bool (*read_directory)(const Provider *provider, Census *census, Error *error);
    /* Of somebody who is no longer listed, and may only be out of the provider's sight. Without it,
     * they have left. */
    bool (*ask_has_left)(const Provider *provider, const char *subject, bool *has_left,
                         Error *error);
    bool knows_one_department; /* of each person, so their others are Backflow's to keep */
    bool reuses_subjects;      /* a newcomer may get the subject of somebody who was deleted */

    /* A failure of the kind ERROR_UNAVAILABLE is worth another attempt. */
    bool (*notify)(const Provider *provider, const PersonalNotice *notice, Error *error);
};

/* Ends in NULL. */
extern const ProviderKind *const PROVIDER_KINDS[];
const ProviderKind *provider_kind_named(const char *name);

/* The setting, or its fallback, or NULL. */
const char *provider_text(const Provider *provider, const char *name);
bool provider_switch(const Provider *provider, const char *name);

/* These return false. `cause` must hold no secret.
 * 503 `provider_unreachable`: it may work later. */
bool provider_fail(const Provider *provider, const char *cause, Error *error);
/* 422 `provider_refused`: the settings or the permissions are wrong. */
bool provider_refuse(const Provider *provider, const char *cause, Error *error);
/* 401 `sign_on_refused`: the answer does not prove that this is one of the tenant's people. */
bool sign_on_refuse(const Provider *provider, Text why, Error *error);
