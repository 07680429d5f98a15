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

static bool is_free(const Pass *pass, const Entry *entry, const ListedPerson *person) {
    const User *user = g_hash_table_lookup(pass->privileged, entry->id);
    return !g_hash_table_contains(pass->people.linked, entry) &&
           (!user || link_allows_by_id(user, person->email));
}

/* Who has left gets no new account, but loses one that they have. */
static bool match(Pass *pass, const ListedPerson *person, Error *problem) {
    const char *id = string_is_empty(person->user_id) ? person->subject : person->user_id;
    Entry *entry = register_find(&pass->people.entries, id, problem);
    if (problem->type == &USER_UNKNOWN) {
        if (person->has_left || !identity_check_id(id, problem)) {
            return person->has_left;
        }
        entry = register_add(&pass->people.entries, id);
    } else if (!entry || !is_free(pass, entry, person)) {
        return person->has_left || error_raise(problem, &ID_TAKEN, PARAMS("id", id));
    }
    pass_link(pass, &pass->people, person->subject, entry);
    return true;
}

/* What is stored has no circle, so each has a member whom the provider lists. */
static void cut_circle(Pass *pass, List path) {
    LIST_EACH (const char, id, path) {
        Entry *entry = register_get(&pass->people.entries, id);
        const ListedPerson *person = entry->after;
        if (person && person->manager) {
            Error problem = {.arena = pass->arena};
            hierarchy_refuse_cycle(HIERARCHY_MANAGERS, path, &problem);
            report_problem(pass->report, person->name ? person->name : id, &problem);
            entry->above = NULL;
            return;
        }
    }
}

static void set_managers(Pass *pass) {
    Register *entries = &pass->people.entries;
    LIST_EACH (const ListedPerson, person, pass->census->people) {
        Entry *entry = g_hash_table_lookup(pass->people.entry_of, person->subject);
        if (entry) {
            entry->after = (void *)person;
            list_append(pass->arena, &entries->changed, entry);
        }
        if (entry && person->manager) {
            const char *manager = pass_id_of(&pass->people, person->manager);
            /* Directories often make the one at the top their own manager. */
            entry->above = string_equals(manager, entry->id) ? NULL : manager;
        }
    }
    LIST_EACH (Entry, entry, entries->changed) {
        cut_circle(pass, register_find_cycle(entries, entry));
    }
}

void match_people(Pass *pass) {
    LIST_EACH (const ListedPerson, person, pass->census->people) {
        Error problem = {.arena = arena_new()};
        if (!pass_id_of(&pass->people, person->subject) && !match(pass, person, &problem)) {
            report_problem(pass->report, person->name ? person->name : person->subject, &problem);
        }
        arena_free(problem.arena);
    }
    set_managers(pass);
}
