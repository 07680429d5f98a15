import type { FormComponent, FormSchema } from '../../domain/forms/schema';
import type { RequestRecord } from '../../domain/request/load';
import { defineTexts } from '../../lib/i18n/texts';

const t = defineTexts({ initiator: ['Initiator', '发起人'] });

/** No form has the variables that hold the initiator. These fields name and show them. */
export const initiatorFields = ({ activities }: RequestRecord): FormComponent[] =>
  activities.flatMap(({ initiatorVariable: key }) =>
    key ? { type: 'textfield', key, label: t('initiator'), properties: { picker: 'person' } } : [],
  );

export function namingForm(record: RequestRecord): FormSchema {
  const { form } = record.page.step;
  return { ...form, components: [...(form?.components ?? []), ...initiatorFields(record)] };
}
