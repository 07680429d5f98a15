/* A connection to an LDAP server. It is always encrypted, by ldaps:// or by StartTLS, checks the
 * server's certificate, goes only where the tenant may reach, and follows no referral. */
#pragma once

#include <ldap.h>

#include "backend/providers/provider.h"

typedef struct LdapSession {
    const Provider *provider;
    LDAP *handle;
} LdapSession;

/* Its texts live in `arena`, which ends with its page. */
typedef struct LdapEntry {
    Arena *arena;
    LDAP *handle;
    LDAPMessage *message;
} LdapEntry;

typedef struct LdapSearch {
    const char *filter;
    const char *const *attributes;
    bool (*visit)(void *context, const LdapEntry *entry, Error *error);
    void *context;
    bool is_sample; /* only the first two entries */
} LdapSearch;

/* Bound as the provider's own account. Close it also after a failure. */
bool ldap_session_open(LdapSession *session, Error *error);
void ldap_session_close(const LdapSession *session);
/* `is_right` becomes false for a wrong password or a barred account. */
bool ldap_session_bind(const LdapSession *session, const char *name, const char *password,
                       bool *is_right, Error *error);
/* Under the provider's base, page by page. It fails if the server holds any entry back. */
bool ldap_session_search(const LdapSession *session, const LdapSearch *search, Error *error);

/* The attribute's first value, in hexadecimal if it is no text. "" if it has none. */
const char *ldap_entry_text(const LdapEntry *entry, const char *attribute);
const char *ldap_entry_name(const LdapEntry *entry);
