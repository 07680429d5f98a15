#include "tests/flowable/transcript.h"

typedef struct Difference {
    const char *request; /* a part of it */
    const char *member;
} Difference;

/* docs/flowable-api.md explains each. */
static const Difference DIFFERENCES[] = {
    {"", "exception"},
    {"", "businessStatus"},
    {"/identity/users", "password"},
    {"PUT /runtime/process-instances", "processDefinitionName"},
    {"GET /runtime/process-instances?", "superProcessInstanceId"},
    {"/management/engine", "name"},
    {"/management/engine", "version"},
    {"/history/historic-activity-instances", "executionId"},
    /* In the contract of 8.0.0, and not yet in the 7.2.0 that is compared with. */
    {"historic-process-instances", "state"},
    {"historic-process-instances", "endUserId"},
};

Transcript *transcript_new(Client *client, bool is_flowable) {
    Transcript *transcript = ARENA_NEW(test_arena(), Transcript);
    *transcript = (Transcript){client, is_flowable, .names = arena_string_map(test_arena())};
    return transcript;
}

static const char *replace(const char *pattern, const char *text, const char *replacement) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    return arena_own(test_arena(), g_regex_replace(regex, text, -1, 0, replacement, 0, NULL),
                     g_free);
}

static gboolean name_id(const GMatchInfo *match, GString *result, void *names) {
    g_autofree char *id = g_match_info_fetch(match, 0);
    const char *name = g_hash_table_lookup(names, id);
    g_string_append(result, name ? name : "ID");
    return false;
}

/* The script's own dates lie in 2035, and are kept. */
static const char *mask(const Transcript *transcript, const char *text) {
    static GRegex *ids;
    ids = ids ? ids
              : g_regex_new("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|(?<![\\d\"]\":)\\d{16,}"
                            "(-\\d+(\\.(flow)?\\d+)?)?(:[A-Za-z]\\w*|:\\d+(?=\"))?",
                            0, 0, NULL);
    text = arena_own(test_arena(),
                     g_regex_replace_eval(ids, text, -1, 0, 0, name_id, transcript->names, NULL),
                     g_free);
    text = replace("http://[^/]+/process-api", text, "");
    text = replace("\\.000Z", text, "Z");
    text = replace("(?!2035)\\d{4}-\\d\\d-\\d\\dT[\\d:.]+Z", text, "TIME");
    return replace("(InMillis\":)\\d+", text, "\\1SPAN");
}

static int compare_texts(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

static bool differs_on_purpose(const char *request, const char *member) {
    for (size_t i = 0; i < G_N_ELEMENTS(DIFFERENCES); i++) {
        if (string_equals(DIFFERENCES[i].member, member) &&
            strstr(request, DIFFERENCES[i].request)) {
            return true;
        }
    }
    return false;
}

static const char *print(const Transcript *transcript, const char *request, const Json *value) {
    bool is_object = cJSON_IsObject(value);
    if (!is_object && !cJSON_IsArray(value)) {
        return json_print(test_arena(), value);
    }
    if (string_equals(json_get_string(value, "name"), UNTYPED_LIST)) {
        return "\"" UNTYPED_LIST "\"";
    }
    List parts = {0};
    JSON_EACH (part, value) {
        if (!is_object) {
            list_append(test_arena(), &parts, mask(transcript, print(transcript, request, part)));
        } else if (!differs_on_purpose(request, part->string)) {
            list_append(test_arena(), &parts,
                        TEXT("\"%s\":%s", part->string, print(transcript, request, part)));
        }
    }
    if (!string_equals(value->string, "data") || !strstr(request, "sort")) {
        list_sort(&parts, compare_texts);
    }
    return TEXT(is_object ? "{%s}" : "[%s]", strings_join(test_arena(), parts, ","));
}

Json *note_answer(Transcript *transcript, const char *request, Response response) {
    const char *body = response.json ? print(transcript, request, response.json)
                                     : TEXT("%zu bytes", response.length);
    list_append(test_arena(), &transcript->lines,
                mask(transcript, TEXT("%s => %d %s", request, response.status, body)));
    return response.json;
}

static const char *describe(const char *method, const char *path, const char *json) {
    return TEXT("%s %s%s%s", method, path, json ? " " : "", json ? json : "");
}

Json *call(Transcript *transcript, const char *method, const char *path, const char *json) {
    return note_answer(transcript, describe(method, path, json),
                       rest(transcript->client, method, path, json));
}

Json *look(Transcript *transcript, const char *path) {
    return call(transcript, "GET", path, NULL);
}

const char *call_start(Transcript *transcript, const char *json) {
    Response response = rest(transcript->client, "POST", "/runtime/process-instances", json);
    const char *id = text_at(expect_status(response, 201), "id");
    g_hash_table_insert(transcript->names, (char *)id,
                        TEXT("CASE%u", g_hash_table_size(transcript->names) + 1));
    note_answer(transcript, describe("POST", "/runtime/process-instances", json), response);
    return id;
}

void call_wrongly(Transcript *transcript, const char *method, const char *path, const char *json) {
    int status = rest(transcript->client, method, path, json).status;
    bool is_usual = transcript->is_flowable ? status == 500 : status / 100 == 4;
    const char *line =
        TEXT("%s => %s", describe(method, path, json), is_usual ? "mistake" : TEXT("%d", status));
    list_append(test_arena(), &transcript->lines, mask(transcript, line));
}

typedef struct Keyed {
    const char *key;
    const Json *item;
} Keyed;

static int compare_keyed(const void *left, const void *right) {
    return strcmp((*(Keyed *const *)left)->key, (*(Keyed *const *)right)->key);
}

List items_in_order(const Transcript *transcript, const Json *items) {
    List keyed = {0};
    JSON_EACH (item, items) {
        Keyed *entry = ARENA_NEW(test_arena(), Keyed);
        *entry = (Keyed){mask(transcript, print(transcript, "", item)), item};
        list_append(test_arena(), &keyed, entry);
    }
    list_sort(&keyed, compare_keyed);
    List ordered = {0};
    LIST_EACH (const Keyed, entry, keyed) {
        list_append(test_arena(), &ordered, entry->item);
    }
    return ordered;
}
