/* For load balancers and monitoring. */
#include "backend/http/listener.h"
#include "backend/http/route.h"
#include "backend/http/traffic.h"
#include "backend/platform/server/metrics.h"
#include "engine/base/memory.h"

static bool report_health(Request *request, Error *error G_GNUC_UNUSED) {
    return reply_json_text(request, 200, "{\"status\":\"ok\"}");
}

static bool report_readiness(Request *request, Error *error) {
    return server_check_ready(request->server, error) && report_health(request, error);
}

static bool report_metrics(Request *request, Error *error) {
    if (!caller_require_default_tenant(&request->caller, error)) {
        return false;
    }
    GString *metrics = arena_string_buffer(request->arena);
    metrics_add_process(metrics);
    metrics_add_gauge(metrics, "backflow_memory_budget_bytes", "Memory that work may hold.",
                      (double)memory_budget());
    metrics_add_gauge(metrics, "backflow_memory_held_bytes", "The part of it that is held.",
                      (double)memory_in_use());
    g_string_append_printf(
        metrics,
        "# HELP backflow_memory_claimed_bytes_total The peaks of all requests and commands, summed.\n"
        "# TYPE backflow_memory_claimed_bytes_total counter\n"
        "backflow_memory_claimed_bytes_total %zu\n",
        memory_claimed());
    listener_report(metrics);
    traffic_report(metrics);
    server_report(request->server, metrics);
    return reply_bytes(request, 200, "text/plain; version=0.0.4", metrics->str, metrics->len);
}

static const Route ROUTES[] = {
    {"GET", "/healthz", ACCESS_PUBLIC, report_health, .summary = "200 once the server has started",
     .reply = "{status: 'ok'}", .flags = ROUTE_ALWAYS},
    {"GET", "/readyz", ACCESS_PUBLIC, report_readiness,
     .summary = "200 while it has room for requests and commands, and its database takes writes",
     .reply = "{status: 'ok'}"},
    {"GET", "/metrics", MAY_READ_METRICS, report_metrics, .summary = "Figures for Prometheus",
     .reply = "file(text/plain)", .flags = ROUTE_ALWAYS},
    {0},
};

const RouteTable health_routes = {.prefix = "", .tag = "Operations", .routes = ROUTES};
