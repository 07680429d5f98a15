/* Serves the web pages and the manual from inside the program. Every address under /app gets the
 * one HTML page, whose script then picks what to show. */
#include <string.h>

#include "backend/http/route.h"
#include "web/page_files.h"

#define CONTENT_SECURITY_POLICY                                                                    \
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "        \
    "font-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'self'; "             \
    "frame-ancestors 'none'"

static const ErrorType PAGE_NOT_FOUND = {
    "page_not_found",
    ERROR_NOT_FOUND,
    {"This server has no page at {path}.", "此服务器上没有页面 {path}。"},
    {"Reload the page: the server may have been upgraded.", "服务器可能已升级，请刷新页面。"},
};

static bool accepts_gzip(const Request *request) {
    const char *encodings = request_header(request, "Accept-Encoding");
    return encodings && g_regex_match_simple("(^|,)\\s*gzip\\s*(;\\s*q=(1|0\\.0*[1-9])[^,]*)?(,|$)",
                                             encodings, G_REGEX_CASELESS, 0);
}

static bool reply_page_file(Request *request, const PageFile *files, const char *path,
                            const char *cache_control, Error *error) {
    const PageFile *file = files;
    while (file->path && strcmp(file->path, path) != 0) {
        file++;
    }
    if (!file->path) {
        return error_raise(error, &PAGE_NOT_FOUND, PARAMS("path", request->path));
    }

    reply_add_header(request, "Cache-Control", cache_control);
    reply_add_header(request, "Content-Security-Policy", CONTENT_SECURITY_POLICY);
    reply_add_header(request, "Vary", "Accept-Encoding");
    PageBytes bytes = file->plain;
    if (file->gzipped.data && accepts_gzip(request)) {
        reply_add_header(request, "Content-Encoding", "gzip");
        bytes = file->gzipped;
    }
    return reply_bytes(request, 200, file->content_type, bytes.data, bytes.length);
}

static bool serve_index(Request *request, Error *error) {
    return reply_page_file(request, PAGE_FILES, "/", "no-cache", error);
}

static bool serve_licences(Request *request, Error *error) {
    return reply_page_file(request, PAGE_FILES, "/licences.txt", "no-cache", error);
}

static bool serve_asset(Request *request, Error *error) {
    return reply_page_file(request, PAGE_FILES, request->path,
                           "public, max-age=31536000, immutable", error);
}

static bool serve_contents(Request *request, Error *error) {
    return reply_page_file(request, MANUAL_FILES, "/manual/contents", "no-cache", error);
}

static bool serve_manual(Request *request, Error *error) {
    return reply_page_file(request, MANUAL_FILES, request->path, "no-cache", error);
}

static const Route ROUTES[] = {
    {"GET", "/", ACCESS_PUBLIC, serve_index, .flags = ROUTE_ALWAYS},
    {"GET", "/app", ACCESS_PUBLIC, serve_index, .flags = ROUTE_ALWAYS},
    {"GET", "/app/{path*}", ACCESS_PUBLIC, serve_index, .flags = ROUTE_ALWAYS},
    {"GET", "/licences.txt", ACCESS_PUBLIC, serve_licences, .flags = ROUTE_ALWAYS},
    {"GET", "/assets/{name}", ACCESS_PUBLIC, serve_asset, .flags = ROUTE_ALWAYS},
    {"GET", "/manual", ACCESS_PUBLIC, serve_contents, .flags = ROUTE_ALWAYS},
    {"GET", "/manual/{name}", ACCESS_PUBLIC, serve_manual, .flags = ROUTE_ALWAYS},
    {0},
};

const RouteTable page_routes = {
    .prefix = "", .tag = "Pages", .routes = ROUTES, .is_unlisted = true};
