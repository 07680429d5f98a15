#include "backend/features/audit/settings_log.h"

static const Member MEMBERS[] = {
    {"id", AS_TEXT, "id"},           {"at", AS_TIME, "at_ms"},
    {"actor", AS_TEXT, "actor"},     {"via", AS_TEXT, "via"},
    {"action", AS_TEXT, "action"},   {"subject", AS_TEXT, "subject"},
    {"details", AS_JSON, "details"}, {0},
};

static const Filter FILTERS[] = {
    {"actor", by_text, "actor = ?"},
    {"subject", by_text, "subject = ?"},
    {"kind", by_text, "SUBSTRING_INDEX(action, '.', 1) = ?"},
    {"from", by_time_of_id, "id >= ?"},
    {"to", by_time_of_id, "id < ?"},
    {0},
};

const Listing SETTINGS_LOG = {"ge_audit_log", "tenant = @", MEMBERS, FILTERS, .key = "id"};
