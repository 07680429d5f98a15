#include <string.h>

#include "engine/definition/model/reader.h"
#include "tests/support/model_sketch.h"

const Model *sketch_to_model(Arena *arena, const char *sketch) {
    Error error = {.arena = arena};
    const char *xml = sketch_to_xml(arena, sketch);
    const Model *model = model_read(arena, xml, strlen(xml), &error);
    if (!model) {
        g_error("the sketch's XML was refused: %s\n%s", error.message.english, xml);
    }
    return model;
}

const Process *sketch_to_process(Arena *arena, const char *sketch) {
    const Model *model = sketch_to_model(arena, sketch);
    LIST_EACH (ModelFault, fault, model->faults) {
        if (fault->is_fatal) {
            g_error("the sketch has a fault: %s\n%s", fault->message.english, sketch);
        }
    }
    return list_first(model->processes);
}
