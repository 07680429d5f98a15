#include "backend/instances/withhold.h"

#include "engine/sight/quoting.h"

void withhold_quoted_data(Error *error, List hidden) {
    if (hidden.count) {
        error_withhold_data(error, NULL);
    }
}
