#include "tests/backend/features/lists/suppliers.h"

void suppliers_add(Site *site) {
    expect_status(
        http_put(site->admin, "/lists/suppliers",
                 "{'name': 'Suppliers', 'columns': [{'id': 'name', 'type': 'text', 'name': '名称'},"
                 " {'id': 'price', 'type': 'number'}, {'id': 'since', 'type': 'date'},"
                 " {'id': 'checked', 'type': 'boolean'}, {'id': 'buyer', 'type': 'person'}]}"),
        200);
}

Json *supplier_put(Site *site, const char *key, const char *values) {
    return expect_status(http_put(site->admin, TEXT("/lists/suppliers/rows/%s", key), values), 200);
}

const char *process_with_form(const char *key, const char *settings, const char *components) {
    GString *text = g_string_append(arena_string_buffer(test_arena()),
                                    json_from_quotes(test_arena(), components));
    g_string_replace(text, "~", "\\\"", 0);
    return TEXT(
        "process %s(%s extension=`<bf:form id=\"f\">{\"type\": \"default\", \"components\": [%s]}</bf:form>`)\n",
        key, settings, text->str);
}

Response start_with(Client *client, const char *key, const char *variables) {
    return http_post(client, "/instances", TEXT("{'key': '%s', 'variables': %s}", key, variables));
}
