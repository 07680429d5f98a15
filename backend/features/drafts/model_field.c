#include "backend/features/drafts/model_field.h"

#include <string.h>

bool field_model(const Json *object, const char *name, ModelFile *file, Error *error) {
    if (!field_text(object, name, REQUIRED, MODEL_BODY_BYTES_MAX, &file->bytes, error)) {
        return false;
    }
    file->length = strlen(file->bytes);
    return true;
}
