-- Who may start a version, so that the list of processes parses no model: {users, groups}, both
-- empty for everybody, or JSON's null where no person can. It is NULL for a version that was
-- published earlier, until it is first listed.
ALTER TABLE re_definition ADD COLUMN IF NOT EXISTS starters MEDIUMTEXT;
