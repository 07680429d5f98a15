import type { Text } from '../../lib/i18n/texts';
import type { Wording } from '../vocabulary';

export const say = (english: string, chinese: string, hint?: Text): Wording => ({
  label: [english, chinese],
  hint,
});

export const choose = (label: Text, options: Record<string, Wording>, hint?: Text): Wording => ({
  label,
  options,
  hint,
});

export const NOT_CHOSEN = say('Choose…', '请选择…');
