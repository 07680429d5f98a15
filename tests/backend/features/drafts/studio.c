#include "tests/backend/features/drafts/studio.h"

#include <string.h>

#include "tests/support/model_sketch.h"

Client *designer_named(Site *site, const char *id) {
    return site_user(site, id, TEXT("{'name': 'Designer %s', 'roles': ['designer']}", id));
}

const char *model_named(const char *key, const char *sketch) {
    return sketch_to_xml(test_arena(), TEXT("process %s; %s", key, sketch));
}

Response send_model(Client *client, const char *method, const char *path, const char *xml,
                    const char *members) {
    Arena *arena = test_arena();
    Json *body = json_parse_stored(arena, json_from_quotes(arena, members));
    json_put_string(arena, body, "xml", xml);
    const char *text = json_print(arena, body);
    return http_send(client, method, path, "application/json", text, strlen(text));
}
