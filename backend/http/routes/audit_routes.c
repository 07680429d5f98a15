/* The log of changes to settings, and the check and signed export of a request's trail. */
#include <string.h>

#include "backend/features/audit/pack.h"
#include "backend/features/audit/settings_log.h"
#include "backend/http/route.h"
#include "backend/platform/keys/signature.h"

static bool export_pack(Request *request, Error *error) {
    Stream file = {0};
    const char *name = pack_export(request->work, request->path_values, &file, error);
    return name && reply_download(request, name, JSON_CONTENT_TYPE, file, error);
}

static bool fetch_public_key(Request *request, Error *error) {
    const AuditKey *key = audit_key_current(request->server, error);
    if (!key) {
        return false;
    }
    const char *text = signature_public_key(request->arena, key);
    return reply_file(request, "backflow-audit.pem", "application/x-pem-file", text, strlen(text));
}

static const Route ROUTES[] = {
    {"GET", "/audit-log", MAY_AUDIT, .listing = &SETTINGS_LOG,
     .summary = "Changes to users, roles, models and other settings, newest first",
     .query = "{kind?, subject?, actor?, from?: time, to?: time}",
     .reply = "page({id, at: time, actor?, via?, action, subject?, details?: object})"},
    {"GET", "/instances/{id}/verification", MAY_AUDIT, .call = pack_check,
     .summary = "Whether a request's records still match their seals",
     .reply = "{intact: boolean, operations: integer, problems: [{code, message}]}"},
    {"GET", "/instances/{id}/audit-pack", MAY_AUDIT, export_pack,
     .summary = "A request's whole history as one signed file", .flags = ROUTE_LONG,
     .reply = "{format, publicKey, signature, content: {tenant, exportedBy?, exportedAt: time,"
              " instance: Instance, rounds: [{...Round, definitionId?}], values: object,"
              " data: [{variables: object, largeVariables: map(string), attachments: [string]}],"
              " attachments: [Attachment], operations: [{...Operation, seal?}],"
              " models: [{definitionId, key, version: integer, publishedBy?, publishedAt: time,"
              " sha256, bpmnBase64}]}}"},
    {"GET", "/audit-public-key", MAY_AUDIT, fetch_public_key,
     .summary = "The public key that verifies audit packs",
     .reply = "file(application/x-pem-file)"},
    {0},
};

const RouteTable audit_routes = {.prefix = API_PREFIX, .tag = "Audit", .routes = ROUTES};
