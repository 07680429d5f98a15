-- The server now writes `step`, for which MariaDB took a tenth of a command's time. Its digest is
-- another, so older tasks of a step may form a second group.
ALTER TABLE ru_task MODIFY step CHAR(32) CHARACTER SET ascii COLLATE ascii_bin
