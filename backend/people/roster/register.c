#include "backend/people/roster/register.h"

static const ErrorType NAME_AMBIGUOUS = {
    "name_ambiguous",
    ERROR_REFUSED,
    {"“{name}” fits more than one.", "“{name}”有重名，无法确定是哪一个。"},
    {"Write the id instead.", "请改填账号或编号。"}};

enum {
    /* In characters. The longest is a department's name under its parent's id. */
    REFERENCE_LENGTH_MAX = IDENTITY_ID_MAX + 1 + IDENTITY_NAME_MAX
};

/* Stands in `by_name` where several have one name. */
static Entry several;

static char *folded(Arena *arena, const char *name) {
    /* Normalising takes quadratic time, and so long a text is nobody's name. */
    if (g_utf8_strlen(name, -1) > REFERENCE_LENGTH_MAX) {
        return arena_copy_string(arena, name);
    }
    g_autofree char *plain = g_utf8_normalize(name, -1, G_NORMALIZE_NFKC);
    g_autofree char *lower = g_utf8_casefold(plain, -1);
    return arena_copy_string(arena, lower);
}

Register register_new(Arena *arena, const ErrorType *unknown) {
    return (Register){arena, unknown, arena_string_map(arena), .by_name = arena_string_map(arena)};
}

Entry *register_add(Register *entries, const char *id) {
    Entry *entry = ARENA_NEW(entries->arena, Entry);
    entry->id = id;
    g_hash_table_insert(entries->by_id, (char *)id, entry);
    register_name(entries, id, entry);
    return entry;
}

Entry *register_get(const Register *entries, const char *id) {
    return id ? g_hash_table_lookup(entries->by_id, id) : NULL;
}

void register_name(Register *entries, const char *name, Entry *entry) {
    if (name) {
        char *key = folded(entries->arena, name);
        const Entry *other = g_hash_table_lookup(entries->by_name, key);
        g_hash_table_insert(entries->by_name, key, other && other != entry ? &several : entry);
    }
}

Entry *register_find(const Register *entries, const char *reference, Error *error) {
    Entry *entry = register_get(entries, reference);
    entry =
        entry ? entry : g_hash_table_lookup(entries->by_name, folded(entries->arena, reference));
    if (!entry || entry == &several) {
        error_raise(error, entry ? &NAME_AMBIGUOUS : entries->unknown,
                    PARAMS(entry ? "name" : "id", reference));
        return NULL;
    }
    return entry;
}

List register_find_cycle(Register *entries, Entry *entry) {
    int walk = ++entries->walk_count;
    for (; entry && !entry->walk; entry = register_get(entries, entry->above)) {
        entry->walk = walk;
    }
    List path = {0};
    if (entry && entry->walk == walk) {
        const Entry *member = entry;
        do {
            list_append(entries->arena, &path, member->id);
            member = register_get(entries, member->above);
        } while (member != entry);
        list_append(entries->arena, &path, entry->id);
    }
    return path;
}
