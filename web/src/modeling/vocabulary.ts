/** Every setting in business words. The properties panel and the comparison both speak these. */
import type { Text } from '../lib/i18n/texts';
import { APPROVER_SETTINGS } from './words/approvers';
import { GENERAL_SETTINGS } from './words/general';
import { LEDGER_SETTINGS } from './words/ledgers';
import { REJECT_SETTINGS } from './words/reject';
import { REPEAT_SETTINGS } from './words/repeating';
import { TABLE_SETTINGS } from './words/tables';
import { UNDO_SETTINGS } from './words/undoing';

export interface Wording {
  label: Text;
  hint?: Text;
  /** By the word in the model. The first is what an absent attribute means. */
  options?: Record<string, Wording>;
}

const ALL = {
  ...GENERAL_SETTINGS,
  ...APPROVER_SETTINGS,
  ...REJECT_SETTINGS,
  ...REPEAT_SETTINGS,
  ...LEDGER_SETTINGS,
  ...TABLE_SETTINGS,
  ...UNDO_SETTINGS,
};

export type SettingName = keyof typeof ALL;

export const SETTINGS: Record<SettingName, Wording> = ALL;

export const wordingOf = (name: string): Wording | undefined =>
  Object.hasOwn(SETTINGS, name) ? SETTINGS[name as SettingName] : undefined;
