/* A model's file that comes as a string in a JSON body. */
#pragma once

#include "backend/platform/shape/fields.h"
#include "designer-api/model_store.h"

enum {
    /* Room for one such string, with its escapes and the other members. */
    MODEL_BODY_BYTES_MAX = MODEL_BYTES_MAX + MODEL_BYTES_MAX / 2
};

bool field_model(const Json *object, const char *name, ModelFile *file, Error *error);
