import { defineTexts } from '../../i18n/texts';

const t = defineTexts({
  badId: [
    'Use the letters a to z, digits, _ and -, with a letter first.',
    '只能使用英文字母、数字、下划线和连字符，且须以字母开头。',
  ],
});

/** What is wrong with an id. bpmn-js reads no other. */
export const checkId = (id: string) => (/^[a-z_][\w.-]*$/i.test(id) ? undefined : t('badId'));
