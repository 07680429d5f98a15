/* Whether a value is of a type, and the conversions that FEEL makes unasked. */
#include "engine/expression/feel/running.h"

static const Text WRONG_TYPE = {"the value does not have the type that is declared, a {detail}",
                                "该值不符合所声明的 {detail} 类型"};

static bool parts_conform(Evaluation *evaluation, Value value, const ValueType *type) {
    if (value.kind == VALUE_RANGE) {
        return feel_conforms(evaluation, value.range->start, type->item) &&
               feel_conforms(evaluation, value.range->end, type->item);
    }
    bool conforms = true;
    for (size_t i = 0; value.kind == VALUE_LIST && type->item && conforms && i < value.list.count;
         i++) {
        conforms =
            feel_spend(evaluation, 1) && feel_conforms(evaluation, value.list.items[i], type->item);
    }
    for (size_t i = 0; value.kind == VALUE_CONTEXT && conforms && i < type->members.count; i++) {
        const TypeMember *member = type->members.items[i];
        Value entry;
        conforms = feel_entry(evaluation, value, member->name, &entry) &&
                   feel_conforms(evaluation, entry, member->type);
    }
    return conforms;
}

bool feel_conforms(Evaluation *evaluation, Value value, const ValueType *type) {
    if (!type || type->kind == VALUE_ANY || value.kind == VALUE_NULL) {
        return true;
    }
    if (value.kind != type->kind || !feel_descend(evaluation)) {
        return false;
    }
    bool conforms = parts_conform(evaluation, value, type);
    evaluation->depth--;
    return conforms;
}

Value feel_coerce(Evaluation *evaluation, Value value, const ValueType *type) {
    if (feel_conforms(evaluation, value, type)) {
        return value;
    }
    if (value.kind == VALUE_LIST && value.list.count == 1 &&
        feel_conforms(evaluation, value.list.items[0], type)) {
        return value.list.items[0];
    }
    if (type->kind == VALUE_LIST && feel_conforms(evaluation, value, type->item)) {
        Collector one = {.evaluation = evaluation};
        collector_add(&one, value);
        return collector_list(&one);
    }
    if (type->kind == VALUE_DATE_TIME && value.kind == VALUE_DATE) {
        return (Value){VALUE_DATE_TIME, .moment = {.day = value.moment.day, .has_offset = true}};
    }
    return feel_mistake(evaluation, WRONG_TYPE, value_kind_name(type->kind));
}
