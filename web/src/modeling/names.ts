import { defineTexts } from '../lib/i18n/texts';

const t = defineTexts({
  badId: [
    'Use the letters a to z, digits, _ and -, with a letter first.',
    '只能使用英文字母、数字、下划线和连字符，且须以字母开头。',
  ],
  notName: [
    'Use letters, digits and _, with no digit first.',
    '只能使用字母、数字和下划线，且不能以数字开头。',
  ],
});

/** What is wrong with an id. bpmn-js reads no other. */
export const checkId = (id: string) => (/^[a-z_][\w.-]*$/i.test(id) ? undefined : t('badId'));

/** These two answer while somebody types. The server has the last word. */
export const isNumber = (text: string) => /^-?\d+(\.\d+)?$/.test(text);

export const checkVariableName = (name: string) =>
  name.split('.').every((part) => /^[\p{L}_$][\p{L}\p{N}_$]*$/u.test(part))
    ? undefined
    : t('notName');
