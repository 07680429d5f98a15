/* An admin's connections for sign-on, directories and personal notices. */
#include "backend/http/route.h"
#include "backend/people/directory/organisation.h"
#include "backend/providers/admin.h"

#define USES                                                                                       \
    "settings?: object, signsOn?: boolean, sendsNotices?: boolean, syncHours?: integer(0..168)"

static const Route ROUTES[] = {
    {"GET", "/providers", MAY_MANAGE_PEOPLE, .call = providers_describe,
     .summary = "List the providers, and the kinds that can be added",
     .reply = "{items: [Provider], kinds: [ProviderKind], returnUrl}"},
    {"POST", "/providers", MAY_MANAGE_PEOPLE, .call = provider_create, .summary = "Add a provider",
     .body = "{kind, name: " NAME_SHAPE ", " USES "}", .reply = "Provider", .status = 201},
    {"GET", "/providers/{id}", MAY_MANAGE_PEOPLE, .call = provider_fetch,
     .summary = "Get a provider, with the report of its last sync", .reply = "Provider"},
    {"PATCH", "/providers/{id}", MAY_MANAGE_PEOPLE, .call = provider_change,
     .summary = "Change what is given of a provider and its settings",
     .body = "{name?: " NAME_SHAPE ", " USES "}", .reply = "Provider"},
    {"DELETE", "/providers/{id}", MAY_MANAGE_PEOPLE, .act = provider_delete,
     .summary = "Remove a provider and its links; the accounts stay"},
    {"POST", "/providers/{id}/test", MAY_MANAGE_PEOPLE, .call = provider_try,
     .summary = "Try a provider's settings now", .reply = "DeliveryTrial", .flags = ROUTE_LONG},
    {"POST", "/providers/{id}/sync", MAY_MANAGE_PEOPLE, .call = provider_sync,
     .summary = "Begin a sync or a dry run; it has ended when `syncing` is false",
     .body = "{dryRun?: boolean, confirmedLeavers?: integer(0..1000000)}", .reply = "Provider",
     .status = 202},
    {"DELETE", "/providers/{id}/links/{user}", MAY_MANAGE_PEOPLE, .act = provider_unlink,
     .summary = "Part an account from the person that the provider has for it"},
    {0},
};

static const NamedShape SHAPES[] = {
    {"Provider", "{id, kind, name, settings: map(string|boolean), secrets: [string],"
                 " signsOn: boolean, sendsNotices: boolean, syncHours: integer, linked: integer,"
                 " syncing: boolean, nextSyncAt?: time, lastSync?: SyncReport}"},
    {"ProviderKind", "{name, label, signsOn: boolean, redirects: boolean, syncs: boolean,"
                     " sendsNotices: boolean, settings: [ProviderSetting]}"},
    {"ProviderSetting", "{name, type: 'text'|'secret'|'lines'|'switch', label, hint?, fallback?,"
                        " required: boolean, advanced: boolean}"},
    {"SyncReport",
     "{at: time, dryRun: boolean, stopped: boolean, error?: DeliveryError, created: integer,"
     " changed: integer, left: integer, unchanged: integer, unseen: integer,"
     " changes: [{action, id, name, details: object}], problemCount: integer,"
     " problems: [{name, code, message, hint?}]}"},
    {0},
};

const RouteTable provider_routes = {
    .prefix = API_PREFIX, .tag = "Providers", .routes = ROUTES, .shapes = SHAPES};
