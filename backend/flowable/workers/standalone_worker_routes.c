/* Where Flowable's stand-alone application serves its workers. */
#include "backend/flowable/workers/worker_api.h"

const RouteTable standalone_worker_routes = {
    FLOWABLE_TABLE("/flowable-rest/external-job-api", WORKER_API_ROUTES)};
