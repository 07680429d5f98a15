#include "designer-api/repair.h"

#include "engine/definition/model/reader.h"
#include "validator/validator.h"

static bool is_wanted(const char *wanted, const char *value) {
    return !wanted || string_equals(wanted, value);
}

bool designer_repair(Arena *arena, ModelFile *file, RepairFilter filter, Error *error) {
    if (!model_parse_xml(arena, file->bytes, file->length, error)) {
        return false;
    }
    const Validation *validation = validator_check(arena, *file, (ValidationOptions){0});
    List chosen = {0};
    LIST_EACH (const Finding, finding, validation->findings) {
        if (is_wanted(filter.code, finding->code) &&
            is_wanted(filter.element_id, finding->element_id) &&
            is_wanted(filter.pointer, finding->fix ? finding->fix->pointer : NULL)) {
            list_append(arena, &chosen, finding);
        }
    }
    List applied = {0};
    *file = validator_fix(arena, *file, chosen, &applied);
    return true;
}
