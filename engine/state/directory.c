#include "engine/state/world.h"

enum {
    DEPARTMENT_LEVELS_MAX = 100
};

List person_departments(Arena *arena, const Person *person) {
    List departments = person->department ? list_of_one(arena, person->department) : (List){0};
    list_append_all(arena, &departments, person->other_departments);
    return departments;
}

List department_line(Arena *arena, const Directory *directory, const char *id) {
    List line = {0};
    while (id && line.count < DEPARTMENT_LEVELS_MAX) {
        list_append(arena, &line, id);
        const Department *department = directory->department(directory->context, id);
        id = department ? department->parent : NULL;
    }
    return line;
}
