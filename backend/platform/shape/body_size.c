#include "backend/platform/shape/body_size.h"

static const ErrorType BODY_TOO_LARGE = {
    "body_too_large",
    ERROR_TOO_LARGE,
    {"The request's body is larger than the limit of {limit}.", "请求体超过了 {limit} 的上限。"},
    {"Send less.", "请减少发送的内容。"}};

bool body_refuse_size(size_t limit, Error *error) {
    g_autofree char *size = g_format_size_full(limit, G_FORMAT_SIZE_IEC_UNITS);
    Json *params = params_to_json(error->arena, PARAMS("limit", size));
    json_put_integer(error->arena, params, "limitBytes", (int64_t)limit);
    return error_raise_with(error, &BODY_TOO_LARGE, params);
}
