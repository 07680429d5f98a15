/* Verifying a request's audit trail, and exporting it with a signature. */
#include <string.h>

#include "backend/features/audit/pack.h"
#include "backend/features/requests/access.h"
#include "backend/http/route.h"
#include "backend/platform/keys/signature.h"

static const ErrorType TRAIL_BROKEN = {
    "audit_trail_broken",
    ERROR_CONFLICT,
    {"This request's audit trail fails its check, so it cannot be signed. {problem}",
     "此申请的审计记录未通过校验，不能签名。{problem}"},
    {"`backflow check` names all that is wrong.", "可用 `backflow check` 查看全部问题。"}};

static bool reply_verification(const Reading *reading, Error *error) {
    Request *request = reading->request;
    Arena *arena = reading->arena;
    Problems problems = {.arena = arena};
    const Dossier *dossier = dossier_read(request->server, reading->stored, error);
    if (!dossier || !pack_verify(dossier, &problems, error)) {
        return false;
    }
    Json *answer = json_new_object(arena);
    json_put_bool(arena, answer, "intact", !problems.found.count);
    json_put_integer(arena, answer, "operations", (int64_t)dossier->operations.count);
    json_put(arena, answer, "problems", problems_to_json(&problems, request->language));
    return reply_json(request, 200, answer);
}

static bool verify(Request *request, Error *error) {
    return read_instance(request, reply_verification, error);
}

static bool reply_pack(const Reading *reading, Error *error) {
    Request *request = reading->request;
    Arena *arena = reading->arena;
    Problems problems = {.arena = arena};
    const AuditKey *key = audit_key_current(request->server, error);
    const Dossier *dossier = key ? dossier_read(request->server, reading->stored, error) : NULL;
    Json *models = dossier ? pack_verify(dossier, &problems, error) : NULL;
    if (!models) {
        return false;
    }
    const Error *problem = list_first(problems.found);
    if (problem) {
        Json *params = json_new_object(arena);
        json_put_text(arena, params, "problem", problem->message);
        return error_raise_with(error, &TRAIL_BROKEN, params);
    }
    const Json *content = pack_content(dossier, models, request->caller.user, error);
    if (!content) {
        return false;
    }
    const char *pack = signature_sign(arena, key, content);
    return reply_file(request, arena_printf(arena, "audit-%s.json", reading->stored->instance->id),
                      JSON_CONTENT_TYPE, pack, strlen(pack));
}

static bool export_pack(Request *request, Error *error) {
    return read_instance(request, reply_pack, error);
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
    {"GET", "/instances/{id}/verification", MAY_AUDIT, verify,
     .summary = "Whether a request's records still match their seals",
     .reply = "{intact: boolean, operations: integer, problems: [{code, message}]}"},
    {"GET", "/instances/{id}/audit-pack", MAY_AUDIT, export_pack,
     .summary = "A request's whole history as one signed file",
     .reply = "{format, publicKey, signature, content: object}"},
    {"GET", "/audit-public-key", MAY_AUDIT, fetch_public_key,
     .summary = "The public key that verifies audit packs",
     .reply = "file(application/x-pem-file)"},
    {0},
};

const RouteTable pack_routes = {.prefix = API_PREFIX, .tag = "Audit", .routes = ROUTES};
