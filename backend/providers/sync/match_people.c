/* Finds or plans the account of each listed person, and works out who is whose manager. */
#include "backend/providers/link.h"
#include "backend/providers/sync/pass.h"

static const ErrorType ID_TAKEN = {
    "id_taken",
    ERROR_CONFLICT,
    {"The user name “{id}” belongs to an account that may be somebody else's.",
     "用户名“{id}”已被一个可能属于他人的账号占用。"},
    {"If it is theirs, remove its old link, or give an admin's account the directory's e-mail address.",
     "如确为同一人，请解除该账号原有的关联；管理员账号的邮箱须与通讯录一致。"}};

static const ErrorType LEAVER_LISTED = {
    "leaver_listed",
    ERROR_CONFLICT,
    {"The directory lists “{id}”, whose account here is that of somebody who has left.",
     "通讯录中有“{id}”，但 Backflow 中的该账号已标记为离职。"},
    {"If they are back, say so on the page Users. A newcomer needs another id in the directory.",
     "如本人已返岗，请在“用户”页面取消离职；如为新员工，请在通讯录中改用其他账号。"}};

/* A sync brings back only its own leavers. Any other keeps their name, too. */
static bool check_may_be_here(const Pass *pass, const Entry *entry, const ListedPerson *person,
                              Error *problem) {
    return person->has_left || !entry->before || !row_bool(entry->before, "has_left") ||
           g_hash_table_contains(pass->left_by_sync, entry) ||
           error_raise(problem, &LEAVER_LISTED, PARAMS("id", entry->id));
}

static bool is_free(const Pass *pass, const Entry *entry, const ListedPerson *person) {
    const User *user = g_hash_table_lookup(pass->privileged, entry->id);
    return !g_hash_table_contains(pass->people.linked, entry) &&
           (!user || link_allows_by_id(user, person->email));
}

/* Who has left gets no new account, but loses one that they have. */
static Entry *match(Pass *pass, const ListedPerson *person, Error *problem) {
    const char *id = string_is_empty(person->user_id) ? person->subject : person->user_id;
    Entry *entry = register_find(&pass->people.entries, id, problem);
    if (problem->type == &USER_UNKNOWN) {
        if (person->has_left || !identity_check_new_id(id, problem)) {
            return NULL;
        }
        entry = register_add(&pass->people.entries, id);
    } else if (!entry || !is_free(pass, entry, person)) {
        error_raise(problem, &ID_TAKEN, PARAMS("id", id));
        return NULL;
    }
    return entry;
}

/* What is stored has no circle, so each has a member of whose manager the provider speaks. One
 * whose manager it does not know, and who has kept the stored one, goes first. */
static void cut_circle(Pass *pass, List path) {
    Entry *cut = NULL;
    LIST_EACH (const char, id, path) {
        Entry *entry = register_get(&pass->people.entries, id);
        const ListedPerson *person = entry->after;
        if (person && person->manager && (!cut || !pass_id_of(&pass->people, person->manager))) {
            cut = entry;
        }
    }
    if (cut) {
        const char *name = ((const ListedPerson *)cut->after)->name;
        Error problem = {.arena = pass->arena};
        hierarchy_refuse_cycle(HIERARCHY_MANAGERS, path, &problem);
        report_problem(pass->report, name ? name : cut->id, &problem);
        cut->above = NULL;
    }
}

static void set_managers(Pass *pass) {
    Register *entries = &pass->people.entries;
    LIST_EACH (Entry, entry, entries->changed) {
        const ListedPerson *person = entry->after;
        const char *manager =
            pass_leader(pass, &pass->people, entry, entry->above, person->manager);
        /* Directories often make the one at the top their own manager. */
        entry->above = string_equals(manager, entry->id) ? NULL : manager;
    }
    LIST_EACH (Entry, entry, entries->changed) {
        cut_circle(pass, register_find_cycle(entries, entry));
    }
}

static bool take(Pass *pass, const ListedPerson *person, Error *problem) {
    Entry *linked = g_hash_table_lookup(pass->people.entry_of, person->subject);
    Entry *entry = linked ? linked : match(pass, person, problem);
    if (!entry || !check_may_be_here(pass, entry, person, problem)) {
        return person->has_left;
    }
    if (!linked) {
        pass_link(pass, &pass->people, person->subject, entry);
    }
    entry->after = (void *)person;
    list_append(pass->arena, &pass->people.entries.changed, entry);
    return true;
}

void match_people(Pass *pass) {
    LIST_EACH (const ListedPerson, person, pass->census->people) {
        Error problem = {.arena = arena_new()};
        if (!take(pass, person, &problem)) {
            report_problem(pass->report, person->name ? person->name : person->subject, &problem);
        }
        arena_free(problem.arena);
    }
    set_managers(pass);
}
