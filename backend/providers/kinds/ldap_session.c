#include "backend/providers/kinds/ldap_session.h"

#include <curl/curl.h>
#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <openldap.h>
#include <sodium.h>
#include <string.h>
#include <unistd.h>

#include "backend/access/reach.h"
#include "backend/platform/shape/fields.h"

enum {
    CONNECT_SECONDS = 5,
    ANSWER_SECONDS = 20,
    PAGE_ENTRIES = 500,
    SAMPLE_ENTRIES = 2,
};

static const ErrorType LDAP_TLS_FAILED = {
    "ldap_tls_failed",
    ERROR_REFUSED,
    {"No encrypted connection to “{provider}” could be made.", "无法与“{provider}”建立加密连接。"},
    {"The server needs TLS, with a certificate for the host in its address. If your own authority issued that, enter the authority's certificate.",
     "服务器须启用 TLS，且证书与地址中的主机名一致。如证书由自建机构签发，请填写该机构的证书。"}};

static bool fail(const LdapSession *session, int code, Error *error) {
    bool may_pass = code < 0 && code != LDAP_FILTER_ERROR;
    return may_pass || code == LDAP_BUSY || code == LDAP_UNAVAILABLE
               ? provider_fail(session->provider, ldap_err2string(code), error)
               : provider_refuse(session->provider, ldap_err2string(code), error);
}

static int connect_to(const struct addrinfo *target) {
    int link = socket(target->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (link < 0) {
        return -1;
    }
    /* It bounds connect as well. */
    const struct timeval patience = {.tv_sec = CONNECT_SECONDS};
    setsockopt(link, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    if (connect(link, target->ai_addr, target->ai_addrlen) != 0) {
        int cause = errno == EINPROGRESS ? ETIMEDOUT : errno;
        close(link);
        errno = cause;
        return -1;
    }
    fcntl(link, F_SETFL, O_NONBLOCK);
    return link;
}

/* The library would connect before the address could be checked. */
static int open_socket(const Provider *provider, const LDAPURLDesc *url, Error *error) {
    struct addrinfo *targets = NULL;
    int code = getaddrinfo(url->lud_host, arena_printf(error->arena, "%d", url->lud_port),
                           &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &targets);
    const char *cause = code ? gai_strerror(code) : NULL;
    int link = -1;
    for (const struct addrinfo *target = targets; target && link < 0; target = target->ai_next) {
        if (access_may_reach(&provider->server->options, provider->tenant,
                             address_of_socket(target->ai_addr))) {
            link = connect_to(target);
            cause = g_strerror(errno);
        }
    }
    if (targets) {
        freeaddrinfo(targets);
    }
    if (link < 0 && cause) {
        provider_fail(provider, cause, error);
    } else if (link < 0) {
        error_raise(error, &ADDRESS_NOT_ALLOWED, NULL);
    }
    return link;
}

static void trust(LDAP *handle, const char *certificate) {
    const char *body = certificate ? strstr(certificate, "BEGIN CERTIFICATE-----") : NULL;
    if (!certificate) {
        ldap_set_option(handle, LDAP_OPT_X_TLS_CACERTFILE,
                        curl_version_info(CURLVERSION_NOW)->cainfo);
        return;
    }
    g_auto(GStrv) parts =
        g_strsplit(body ? strchr(body, '-') + strlen("-----") : certificate, "-", 2);
    gsize length = 0;
    g_autofree guchar *bytes = g_base64_decode(parts[0] ? parts[0] : "", &length);
    ldap_set_option(handle, LDAP_OPT_X_TLS_CACERT, &(struct berval){length, (char *)bytes});
}

static bool secure(const LdapSession *session, bool is_at_once, Error *error) {
    LDAP *handle = session->handle;
    ldap_set_option(handle, LDAP_OPT_PROTOCOL_VERSION, &(int){LDAP_VERSION3});
    ldap_set_option(handle, LDAP_OPT_REFERRALS, LDAP_OPT_OFF);
    ldap_set_option(handle, LDAP_OPT_RESTART, LDAP_OPT_ON);
    /* Only with this, on a socket that does not block, does the timeout end a stalled handshake. */
    ldap_set_option(handle, LDAP_OPT_CONNECT_ASYNC, LDAP_OPT_ON);
    ldap_set_option(handle, LDAP_OPT_NETWORK_TIMEOUT, &(struct timeval){.tv_sec = CONNECT_SECONDS});
    ldap_set_option(handle, LDAP_OPT_TIMEOUT, &(struct timeval){.tv_sec = ANSWER_SECONDS});
    ldap_set_option(handle, LDAP_OPT_X_TLS_REQUIRE_CERT, &(int){LDAP_OPT_X_TLS_HARD});
    trust(handle, provider_text(session->provider, "certificate"));
    if (ldap_set_option(handle, LDAP_OPT_X_TLS_NEWCTX, &(int){0}) == LDAP_OPT_SUCCESS &&
        (is_at_once ? ldap_install_tls(handle) : ldap_start_tls_s(handle, NULL, NULL)) ==
            LDAP_SUCCESS) {
        return true;
    }
    int code = 0;
    ldap_get_option(handle, LDAP_OPT_RESULT_CODE, &code);
    return code == LDAP_TIMEOUT
               ? fail(session, code, error)
               : error_raise(error, &LDAP_TLS_FAILED, PARAMS("provider", session->provider->name));
}

static bool reach(LdapSession *session, Error *error) {
    const char *text = provider_text(session->provider, "url");
    LDAPURLDesc *url = NULL;
    bool is_parsed = ldap_url_parse(text, &url) == LDAP_URL_SUCCESS;
    arena_own(error->arena, url, (GDestroyNotify)ldap_free_urldesc);
    if (!is_parsed || string_is_empty(url->lud_host) || ldap_is_ldapi_url(text)) {
        return field_refuse("url", (Text){"like ldaps://host", "ldaps://主机名 这样的地址"}, error);
    }
    int link = open_socket(session->provider, url, error);
    if (link < 0) {
        return false;
    }
    int code = ldap_init_fd(link, LDAP_PROTO_TCP, text, &session->handle);
    if (code != LDAP_SUCCESS) {
        close(link);
        return fail(session, code, error);
    }
    return secure(session, ldap_is_ldaps_url(text), error);
}

static int bind_as(const LdapSession *session, const char *name, const char *password) {
    struct berval credential = {strlen(password), (char *)password};
    return ldap_sasl_bind_s(session->handle, name, LDAP_SASL_SIMPLE, &credential, NULL, NULL, NULL);
}

bool ldap_session_open(LdapSession *session, Error *error) {
    if (!reach(session, error)) {
        return false;
    }
    int code = bind_as(session, provider_text(session->provider, "bindName"),
                       provider_text(session->provider, "bindPassword"));
    return code == LDAP_SUCCESS || fail(session, code, error);
}

void ldap_session_close(const LdapSession *session) {
    if (session->handle) {
        /* Unbinding does not free libldap's copy of the certificate. */
        ldap_set_option(session->handle, LDAP_OPT_X_TLS_CACERT, NULL);
        ldap_unbind_ext(session->handle, NULL, NULL);
    }
}

bool ldap_session_bind(const LdapSession *session, const char *name, const char *password,
                       bool *is_right, Error *error) {
    /* With no password, a server would accept the bind as an anonymous one. */
    int code = *password ? bind_as(session, name, password) : LDAP_INVALID_CREDENTIALS;
    *is_right = code == LDAP_SUCCESS;
    return *is_right || code == LDAP_INVALID_CREDENTIALS || code == LDAP_INAPPROPRIATE_AUTH ||
           code == LDAP_UNWILLING_TO_PERFORM || code == LDAP_CONSTRAINT_VIOLATION ||
           fail(session, code, error);
}

/* Leaves the cookie empty after the last page. */
static int read_cookie(LDAP *handle, LDAPMessage *page, struct berval *cookie) {
    LDAPControl **controls = NULL;
    int code = ldap_parse_result(handle, page, NULL, NULL, NULL, NULL, &controls, 0);
    LDAPControl *paging = ldap_control_find(LDAP_CONTROL_PAGEDRESULTS, controls, NULL);
    ber_memfree(cookie->bv_val);
    *cookie = (struct berval){0};
    if (paging) {
        code = ldap_parse_pageresponse_control(handle, paging, &(ber_int_t){0}, cookie);
    }
    ldap_controls_free(controls);
    return code;
}

static int fetch_page(const LdapSession *session, const LdapSearch *search, struct berval *cookie,
                      LDAPMessage **page) {
    LDAP *handle = session->handle;
    LDAPControl *controls[2] = {0};
    int code = search->is_sample
                   ? LDAP_SUCCESS
                   : ldap_create_page_control(handle, PAGE_ENTRIES, cookie, 0, controls);
    if (code == LDAP_SUCCESS) {
        code = ldap_search_ext_s(handle, provider_text(session->provider, "base"),
                                 LDAP_SCOPE_SUBTREE, search->filter, (char **)search->attributes, 0,
                                 controls, NULL, &(struct timeval){.tv_sec = ANSWER_SECONDS},
                                 search->is_sample ? SAMPLE_ENTRIES : 0, page);
    }
    if (controls[0]) {
        ldap_control_free(controls[0]);
    }
    if (search->is_sample) {
        return code == LDAP_SIZELIMIT_EXCEEDED ? LDAP_SUCCESS : code;
    }
    return code == LDAP_SUCCESS ? read_cookie(handle, *page, cookie) : code;
}

static bool visit_page(const LdapSession *session, const LdapSearch *search, LDAPMessage *page,
                       Error *error) {
    LdapEntry entry = {arena_new(), session->handle, ldap_first_entry(session->handle, page)};
    while (entry.message && search->visit(search->context, &entry, error)) {
        entry.message = ldap_next_entry(session->handle, entry.message);
    }
    arena_free(entry.arena);
    return !entry.message;
}

bool ldap_session_search(const LdapSession *session, const LdapSearch *search, Error *error) {
    struct berval cookie = {0};
    bool is_well = true;
    do {
        LDAPMessage *page = NULL;
        int code = session->provider->server->is_stopping
                       ? LDAP_USER_CANCELLED
                       : fetch_page(session, search, &cookie, &page);
        is_well = code == LDAP_SUCCESS ? visit_page(session, search, page, error)
                                       : fail(session, code, error);
        ldap_msgfree(page);
    } while (is_well && cookie.bv_len);
    ber_memfree(cookie.bv_val);
    return is_well;
}

const char *ldap_entry_text(const LdapEntry *entry, const char *attribute) {
    struct berval **values = ldap_get_values_len(entry->handle, entry->message, attribute);
    const struct berval *first = values ? values[0] : NULL;
    const char *text = "";
    if (first && g_utf8_validate_len(first->bv_val, first->bv_len, NULL)) {
        text = arena_copy_bytes(entry->arena, first->bv_val, first->bv_len);
    } else if (first) {
        size_t size = 2 * first->bv_len + 1;
        text = sodium_bin2hex(arena_allocate(entry->arena, size), size,
                              (const unsigned char *)first->bv_val, first->bv_len);
    }
    ldap_value_free_len(values);
    return text;
}

const char *ldap_entry_name(const LdapEntry *entry) {
    char *name = ldap_get_dn(entry->handle, entry->message);
    const char *copy = arena_copy_string(entry->arena, name ? name : "");
    ldap_memfree(name);
    return copy;
}
