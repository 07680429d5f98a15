/* Has a new service task's call made at once. */
#include "backend/features/jobs/job.h"
#include "backend/platform/server/alarm.h"
#include "backend/store/hooks.h"

static void wake_calls(Server *server, List operations) {
    LIST_EACH (const Operation, operation, operations) {
        LIST_EACH (const Wait, wait, operation->changes.waits_added) {
            if (wait->kind == WAIT_ENDPOINT) {
                alarm_ring(server, CALLS_ALARM);
                return;
            }
        }
    }
}

const StoreHooks call_hooks = {.committed = wake_calls};
