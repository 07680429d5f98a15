-- A version's bf:icon, so that the list of processes parses no model.
ALTER TABLE re_definition ADD COLUMN IF NOT EXISTS icon MEDIUMTEXT;
