#include "engine/expression/feel/functions/functions.h"

static const Text NOT_DEFINED = {"{detail}() has no result for these values",
                                 "{detail}() 对这些值没有结果"};

Value call_refuse(const FeelCall *call) {
    return feel_call_mistake(call, NOT_DEFINED, call->function->name);
}

Value call_require(const FeelCall *call, Value value) {
    return value.kind == VALUE_NULL ? call_refuse(call) : value;
}

bool call_position(const FeelCall *call, size_t argument, size_t count, size_t *index) {
    int64_t position = call_integer(call, argument);
    if (position == 0 || position > (int64_t)count || position < -(int64_t)count) {
        return false;
    }
    *index = (size_t)(position > 0 ? position - 1 : (int64_t)count + position);
    return true;
}
