/* The files that a client deploys: one model, or an archive. */
#pragma once

#include "backend/flowable/rest/wire.h"

enum {
    ARCHIVE_BYTES_MAX = 50 * 1024 * 1024,
    /* With room for the form around the file. */
    UPLOAD_BYTES_MAX = ARCHIVE_BYTES_MAX + 64 * 1024,
};

typedef struct UploadedFile {
    const char *name;
    Bytes bytes;
} UploadedFile;

typedef struct Upload {
    const char *file_name;
    const char *tenant_id;
    List files; /* of UploadedFile */
} Upload;

/* Reads the request's multipart body. Only its first file counts. */
bool upload_read(Request *request, Upload *upload, Error *error);
bool file_name_is_of_model(const char *name);

/* archive.c: gives the files of a zip archive. `files` must be empty. */
bool archive_unpack(Arena *arena, Bytes bytes, List *files, Error *error);
/* 413. Returns false. */
bool archive_refuse_size(Error *error);
