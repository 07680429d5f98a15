-- `last_error` in Chinese, where Backflow worded it. A worker's own message has no other language.
ALTER TABLE ru_wait ADD COLUMN IF NOT EXISTS last_error_zh TEXT;
