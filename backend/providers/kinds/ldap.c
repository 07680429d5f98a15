/* LDAP and Active Directory, which differ only in the usual names of their attributes. */
#include <string.h>

#include "backend/providers/kinds/ldap_session.h"

// clang-format off
#define ADVANCED(name, english, chinese, usual) \
    {name, SETTING_TEXT, {english, chinese}, .fallback = (usual), .is_advanced = true}

#define SETTINGS(filter, user_attribute, name_attribute, id_attribute) { \
    {"url", SETTING_ADDRESS, {"Server", "服务器地址"}, \
     {"Such as ldaps://dc1.example.com. With ldap://, StartTLS is used.", \
      "例如 ldaps://dc1.example.com。以 ldap:// 开头时使用 StartTLS。"}, .is_required = true}, \
    {"bindName", SETTING_TEXT, {"Account that reads", "查询账号"}, \
     {"Such as cn=backflow,dc=example,dc=com", "例如 cn=backflow,dc=example,dc=com"}, \
     .is_required = true}, \
    {"bindPassword", SETTING_SECRET, {"Its password", "查询账号的密码"}, .is_required = true}, \
    {"base", SETTING_TEXT, {"Search under", "查询范围"}, \
     {"Such as ou=staff,dc=example,dc=com", "例如 ou=staff,dc=example,dc=com"}, \
     .is_required = true}, \
    {"certificate", SETTING_LINES, {"Certificate of your authority", "自建证书机构的证书"}, \
     .hint = {"One certificate in PEM. Leave it empty for a public authority.", \
              "一份 PEM 格式的证书。使用公共证书机构时留空。"}}, \
    {"unitsAreDepartments", SETTING_SWITCH, \
     .label = {"Organisational units are departments", "将组织单位（OU）同步为部门"}}, \
    ADVANCED("filter", "Filter for people", "人员过滤条件", filter), \
    ADVANCED("userAttribute", "Attribute with the user name", "用户名属性", user_attribute), \
    ADVANCED("nameAttribute", "Attribute with the full name", "姓名属性", name_attribute), \
    ADVANCED("idAttribute", "Attribute that never changes", "唯一标识属性", id_attribute), \
    {0}}
// clang-format on

static const Setting PLAIN_SETTINGS[] =
    SETTINGS("(objectClass=inetOrgPerson)", "uid", "cn", "entryUUID");
/* The filter leaves out disabled accounts. */
static const Setting ACTIVE_SETTINGS[] = SETTINGS(
    "(&(objectCategory=person)(objectClass=user)(!(userAccountControl:1.2.840.113556.1.4.803:=2)))",
    "sAMAccountName", "displayName", "objectGUID");

#define UNIT_FILTER "(objectClass=organizationalUnit)"

enum {
    NAMES_MAX = 200 * 1000
};

static const ErrorType LDAP_FINDS_NOBODY = {
    "ldap_finds_nobody",
    ERROR_REFUSED,
    {"“{provider}” answers, but the search finds nobody with a user name and an id.",
     "“{provider}”可以连接，但没有查到同时具有用户名和唯一标识的人员。"},
    {"Check where it searches, the filter, the attributes, and what its account may read.",
     "请检查查询范围、过滤条件、属性名，以及查询账号的权限。"}};

static const char *people_filter(Arena *arena, const Provider *provider) {
    const char *filter = provider_text(provider, "filter");
    return *filter == '(' ? filter : arena_printf(arena, "(%s)", filter);
}

static const char *attribute(const Provider *provider, const LdapEntry *entry,
                             const char *setting) {
    return ldap_entry_text(entry, provider_text(provider, setting));
}

typedef struct Found {
    const Provider *provider;
    int count;
    const char *name;
    Identity identity;
} Found;

static bool take_found(void *context, const LdapEntry *entry, Error *error) {
    Found *found = context;
    Arena *arena = error->arena;
    found->count++;
    found->name = arena_copy_string(arena, ldap_entry_name(entry));
    found->identity =
        (Identity){arena_copy_string(arena, attribute(found->provider, entry, "idAttribute")),
                   arena_copy_string(arena, attribute(found->provider, entry, "userAttribute")),
                   .email = arena_copy_string(arena, ldap_entry_text(entry, "mail"))};
    return true;
}

/* `pattern` is part of a filter. */
static bool find(const LdapSession *session, const char *pattern, Found *found, Error *error) {
    const Provider *provider = found->provider = session->provider;
    const char *user_attribute = provider_text(provider, "userAttribute");
    const LdapSearch search = {
        arena_printf(error->arena, "(&%s(%s=%s))", people_filter(error->arena, provider),
                     user_attribute, pattern),
        PARAMS(provider_text(provider, "idAttribute"), user_attribute, "mail"), take_found, found,
        .is_sample = true};
    return ldap_session_search(session, &search, error);
}

static bool test(const Provider *provider, Error *error) {
    LdapSession session = {.provider = provider};
    Found found = {0};
    bool is_searched = ldap_session_open(&session, error) && find(&session, "*", &found, error);
    ldap_session_close(&session);
    return is_searched &&
           (!string_is_empty(found.identity.subject) ||
            error_raise(error, &LDAP_FINDS_NOBODY, PARAMS("provider", provider->name)));
}

static const char *escaped(Arena *arena, const char *text) {
    struct berval result = {0};
    ldap_bv2escaped_filter_value(&(struct berval){strlen(text), (char *)text}, &result);
    const char *copy = arena_copy_string(arena, result.bv_val ? result.bv_val : "");
    ber_memfree(result.bv_val);
    return copy;
}

static bool check_password(const Provider *provider, const char *user, const char *password,
                           Identity *identity, Error *error) {
    LdapSession session = {.provider = provider};
    Found found = {0};
    bool is_right = false;
    bool is_checked = ldap_session_open(&session, error) &&
                      find(&session, escaped(error->arena, user), &found, error) &&
                      (found.count != 1 || !*found.identity.subject ||
                       ldap_session_bind(&session, found.name, password, &is_right, error));
    ldap_session_close(&session);
    *identity = is_right ? found.identity : (Identity){0};
    return is_checked;
}

/* Entries name each other by their place, so a first search learns the subject at each. */
typedef struct Reading {
    const Provider *provider;
    Census *census;
    Arena *arena;
    GHashTable *person_at;
    GHashTable *unit_at;
    GHashTable *learning; /* one of those two */
} Reading;

/* One spelling for a place, or for the one so many steps above it. NULL past the top. */
static const char *place_of(Arena *arena, const char *name, int steps_up) {
    LDAPDN parts = NULL;
    char *text = NULL;
    if (ldap_str2dn(name, &parts, LDAP_DN_FORMAT_LDAP) == LDAP_SUCCESS && parts) {
        LDAPDN rest = parts;
        for (; *rest && steps_up; steps_up--) {
            rest++;
        }
        if (*rest) {
            ldap_dn2str(rest, &text, LDAP_DN_FORMAT_LDAPV3 | LDAP_DN_PRETTY);
        }
    }
    ldap_dnfree(parts);
    g_autofree char *folded =
        text && g_utf8_validate(text, -1, NULL) ? g_utf8_casefold(text, -1) : NULL;
    ldap_memfree(text);
    return arena_copy_string(arena, folded);
}

static const char *subject_at(GHashTable *subjects, const char *place) {
    const char *subject = place ? g_hash_table_lookup(subjects, place) : NULL;
    return subject ? subject : "";
}

static bool learn_place(void *context, const LdapEntry *entry, Error *error) {
    const Reading *reading = context;
    const char *place = place_of(reading->arena, ldap_entry_name(entry), 0);
    const char *subject = attribute(reading->provider, entry, "idAttribute");
    if (place) {
        g_hash_table_insert(reading->learning, (char *)place,
                            arena_copy_string(reading->arena, subject));
    }
    return g_hash_table_size(reading->learning) <= NAMES_MAX ||
           provider_refuse(reading->provider, ldap_err2string(LDAP_RESULTS_TOO_LARGE), error);
}

/* The nearest one around the entry, or "". */
static const char *unit_of(const Reading *reading, const LdapEntry *entry) {
    const char *name = ldap_entry_name(entry);
    const char *place = "";
    for (int steps = 1; place && !*subject_at(reading->unit_at, place); steps++) {
        place = place_of(entry->arena, name, steps);
    }
    return subject_at(reading->unit_at, place);
}

/* A directory that leaves an attribute empty must not wipe what was entered in Backflow. */
static const char *told(const LdapEntry *entry, const char *name) {
    const char *text = ldap_entry_text(entry, name);
    return *text ? text : NULL;
}

static const char *person_in(const Reading *reading, const LdapEntry *entry, const char *name) {
    const char *place = told(entry, name);
    return place ? subject_at(reading->person_at, place_of(entry->arena, place, 0)) : NULL;
}

static bool take_unit(void *context, const LdapEntry *entry, Error *error) {
    const Reading *reading = context;
    const ListedDepartment unit = {
        subject_at(reading->unit_at, place_of(entry->arena, ldap_entry_name(entry), 0)),
        told(entry, "ou"), unit_of(reading, entry), person_in(reading, entry, "managedBy")};
    return !*unit.subject || census_add_department(reading->census, &unit, error);
}

static bool take_person(void *context, const LdapEntry *entry, Error *error) {
    const Reading *reading = context;
    const Provider *provider = reading->provider;
    const char *name = told(entry, provider_text(provider, "nameAttribute"));
    const ListedPerson person = {.subject = attribute(provider, entry, "idAttribute"),
                                 .user_id = attribute(provider, entry, "userAttribute"),
                                 .name = name ? name : told(entry, "cn"),
                                 .email = told(entry, "mail"),
                                 .mobile = told(entry, "mobile"),
                                 .title = told(entry, "title"),
                                 .manager = person_in(reading, entry, "manager"),
                                 .departments = list_of_one(entry->arena, unit_of(reading, entry))};
    return !*person.user_id || census_add_person(reading->census, &person, error);
}

static bool learn_places(const LdapSession *session, Reading *reading, const char *filter,
                         GHashTable *subjects, Error *error) {
    reading->learning = subjects;
    const LdapSearch search = {filter, PARAMS(provider_text(session->provider, "idAttribute")),
                               learn_place, .context = reading};
    return ldap_session_search(session, &search, error);
}

/* The base stands for the whole company, and is no department. */
static bool read_units(const LdapSession *session, Reading *reading, Error *error) {
    const char *base = place_of(reading->arena, provider_text(reading->provider, "base"), 0);
    if (!learn_places(session, reading, UNIT_FILTER, reading->unit_at, error)) {
        return false;
    }
    g_hash_table_remove(reading->unit_at, base ? base : "");
    const LdapSearch search = {UNIT_FILTER, PARAMS("ou", "managedBy"), take_unit,
                               .context = reading};
    return ldap_session_search(session, &search, error);
}

static bool read_directory(const Provider *provider, Census *census, Error *error) {
    Arena *arena = arena_new();
    LdapSession session = {.provider = provider};
    Reading reading = {provider, census, arena, arena_string_map(arena),
                       .unit_at = arena_string_map(arena)};
    const LdapSearch people = {people_filter(arena, provider),
                               PARAMS(provider_text(provider, "idAttribute"),
                                      provider_text(provider, "userAttribute"),
                                      provider_text(provider, "nameAttribute"), "cn", "mail",
                                      "mobile", "title", "manager"),
                               take_person, .context = &reading};
    bool is_read = ldap_session_open(&session, error) &&
                   learn_places(&session, &reading, people.filter, reading.person_at, error) &&
                   (!provider_switch(provider, "unitsAreDepartments") ||
                    read_units(&session, &reading, error)) &&
                   ldap_session_search(&session, &people, error);
    ldap_session_close(&session);
    arena_free(arena);
    return is_read;
}

const ProviderKind LDAP_PROVIDER = {"ldap",
                                    {"LDAP", "LDAP"},
                                    PLAIN_SETTINGS,
                                    test,
                                    .check_password = check_password,
                                    .read_directory = read_directory,
                                    .knows_one_department = true};
const ProviderKind ACTIVE_DIRECTORY_PROVIDER = {"active-directory",
                                                {"Active Directory", "Active Directory"},
                                                ACTIVE_SETTINGS,
                                                test,
                                                .check_password = check_password,
                                                .read_directory = read_directory,
                                                .knows_one_department = true};
