/* Debian's slapd with company.ldif, and a tenant that is connected to it. */
#pragma once

#include "tests/backend/harness/harness.h"

#define STAFF "ou=Staff,dc=example"
#define WANG "uid=wang,ou=Plant," STAFF
#define LI "uid=li,ou=Assembly\\, north,ou=Plant," STAFF

typedef struct LdapServer {
    int tls_port;
    int plain_port;
    int process;
    const char *certificate;
    Site *site;
    const char *id;    /* of the provider */
    const char *route; /* /providers/ID */
} LdapServer;

/* `more` is LDIF. */
LdapServer *ldap_server_start(Site *site, const char *more);
/* Adds another provider, which `id` and `route` then mean. `settings` lie over the usual ones. */
void ldap_server_connect(LdapServer *server, const char *kind, const char *settings);
void ldap_server_change(const LdapServer *server, const char *ldif);
/* A person directly under STAFF, with more lines. */
const char *ldif_person(const char *id, const char *lines);

Response signs_on(const LdapServer *server, const char *user, const char *password);
/* Waits for the report. */
Json *syncs(const LdapServer *server, const char *order);
