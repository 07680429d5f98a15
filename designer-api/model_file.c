#include "designer-api/model_file.h"

#include "designer-api/references.h"
#include "engine/definition/model/reader.h"
#include "validator/import/import.h"

bool model_file_for_editing(Arena *arena, ModelFile *file, Error *error) {
    xmlDoc *document = model_parse_xml(arena, file->bytes, file->length, error);
    if (!document) {
        return false;
    }
    references_declare(arena, document);
    *file = import_write(arena, document);
    return true;
}

bool model_file_is_backflows(const xmlDoc *document) {
    for (const xmlNs *space = xmlDocGetRootElement(document)->nsDef; space; space = space->next) {
        if (xmlStrEqual(space->href, BAD_CAST BACKFLOW_NAMESPACE)) {
            return true;
        }
    }
    return false;
}
