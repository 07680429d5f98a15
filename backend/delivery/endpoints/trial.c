#include "backend/delivery/endpoints/trial.h"

#include "backend/delivery/endpoints/courier.h"
#include "backend/delivery/outbox/outbox.h"
#include "backend/platform/support/ids.h"

bool reply_with_trial(Request *request, const Endpoint *endpoint, const Json *content) {
    Arena *arena = request->arena;
    const char *id = id_format(arena, id_new());
    Json *event = outbox_event_new(arena, id, "endpoint.test", request->caller.tenant);
    JSON_EACH (member, content) {
        json_put_copy(arena, event, member->string, member);
    }
    Parcel *parcel = parcel_new(arena, id, id, json_print(arena, event));
    Courier *courier = courier_new(request->server, request->caller.tenant);
    courier_send(courier, arena, endpoint, list_of_one(arena, parcel));
    courier_free(courier);
    Json *answer = json_new_object(arena);
    json_put_bool(arena, answer, "accepted", parcel->fate == PARCEL_ACCEPTED);
    json_put(arena, answer, "error",
             parcel->failure.type ? error_to_json(arena, &parcel->failure, request->language)
                                  : NULL);
    return reply_json(request, 200, answer);
}
