-- A file that a person has uploaded for a field of a form, and that no request holds yet. `id` is
-- that of the bytes in ge_content.
CREATE TABLE IF NOT EXISTS ru_loose_file (
  id BIGINT NOT NULL PRIMARY KEY,
  tenant VARCHAR(128) NOT NULL,
  added_by VARCHAR(128) NOT NULL,
  name VARCHAR(255) NOT NULL,
  size BIGINT NOT NULL,
  sha256 CHAR(64) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  KEY by_person (tenant, added_by, size)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- A field's file is not among its request's attachments. A file belongs to one request, and is
-- erased with it.
ALTER TABLE hi_attachment
  ADD COLUMN IF NOT EXISTS in_field BOOLEAN NOT NULL DEFAULT FALSE,
  ADD UNIQUE KEY IF NOT EXISTS by_id (id);
