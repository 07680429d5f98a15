import { defineLabels } from '../../lib/i18n/texts';

/** How often a reject button offers a step. */
export const availabilityName = defineLabels({
  always: ['Always', '总是可选'],
  sometimes: ['Sometimes', '有时可选'],
  never: ['Never', '不可选'],
});

export const AVAILABILITY_TONES = {
  always: 'success',
  sometimes: 'warning',
  never: 'neutral',
} as const;
