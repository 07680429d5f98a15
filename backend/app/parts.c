/* Every service, hook and table of routes. */
#include "backend/app/parts.h"

#include "backend/http/route.h"
#include "backend/store/hooks.h"

// clang-format off
#define SERVICES(X) \
    /* Keys and caches */ \
    X(keys_service) \
    X(channel_service) \
    X(suite_memo_service) \
    X(endpoint_service) \
    X(outline_service) \
    X(account_service) \
    X(attempts_service) \
    X(directory_service) \
    X(calendar_service) \
    X(catalog_service) \
    X(stewards_service) \
    X(alarm_service) \
    X(lease_service) \
    /* What commands need */ \
    X(rekey_service) \
    X(first_admin_service) \
    X(store_service) \
    /* Work in the background */ \
    X(consumer_service) \
    X(idempotency_service) \
    X(indexing_service) \
    X(uploads_service) \
    X(field_files_service) \
    X(start_timer_service) \
    X(timer_service) \
    X(mailbox_service) \
    X(outbox_service) \
    X(broadcast_service) \
    X(forgotten_password_service) \
    X(backlog_service) \
    X(call_service) \
    X(provider_service) \
    /* These use all the rest */ \
    X(demo_service) \
    X(tidy_service)

/* In the order in which they write, and so take their locks. */
#define HOOKS(X) \
    X(unique_value_hooks) \
    X(message_hooks) \
    X(outbox_hooks) \
    X(call_hooks)

#define ROUTES(X) \
    X(account_routes) \
    X(action_routes) \
    X(attachment_routes) \
    X(audit_routes) \
    X(bare_message_routes) \
    X(calendar_routes) \
    X(decision_routes) \
    X(demo_routes) \
    X(directory_routes) \
    X(draft_routes) \
    X(replacement_routes) \
    X(endpoint_routes) \
    X(export_routes) \
    X(file_routes) \
    X(health_routes) \
    X(instance_routes) \
    X(job_routes) \
    X(ledger_routes) \
    X(list_routes) \
    X(message_routes) \
    X(migration_routes) \
    X(model_routes) \
    X(openapi_routes) \
    X(page_routes) \
    X(process_routes) \
    X(provider_routes) \
    X(record_routes) \
    X(rest_comment_routes) \
    X(rest_repository_routes) \
    X(rest_execution_routes) \
    X(rest_identity_routes) \
    X(rest_history_routes) \
    X(rest_instance_routes) \
    X(rest_job_routes) \
    X(rest_link_routes) \
    X(rest_task_routes) \
    X(rest_variable_routes) \
    X(revise_routes) \
    X(rule_routes) \
    X(sign_in_routes) \
    X(sign_on_routes) \
    X(statistics_routes) \
    X(steering_routes) \
    X(task_routes) \
    X(tenant_routes) \
    X(unsent_routes) \
    X(worker_routes)
// clang-format on

#define DECLARE_SERVICE(name) extern const ServerService name;
#define DECLARE_HOOKS(name) extern const StoreHooks name;
#define DECLARE_ROUTES(name) extern const RouteTable name;
#define ADDRESS(name) &(name),

SERVICES(DECLARE_SERVICE)
HOOKS(DECLARE_HOOKS)
ROUTES(DECLARE_ROUTES)

const Parts PARTS = {
    (const ServerService *const[]){SERVICES(ADDRESS) NULL},
    (const StoreHooks *const[]){HOOKS(ADDRESS) NULL},
    (const RouteTable *const[]){ROUTES(ADDRESS) NULL},
};

const ServerService *const LAST_FOR_READING = &lease_service;
const ServerService *const LAST_FOR_COMMANDS = &store_service;
