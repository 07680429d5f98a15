/** The fields that a form can have: those that the server can check and the task page can show. */
import {
  AlignLeft,
  Calendar,
  CalendarClock,
  CircleDot,
  Group,
  Hash,
  ListChecks,
  Minus,
  Pilcrow,
  SquareCheck,
  SquareChevronDown,
  Table,
  Type,
  User,
  Users,
  type LucideIcon,
} from 'lucide-preact';
import { holdsPeople, type FormComponent } from '../../../domain/forms/schema';
import { defineTexts, textIn, type Text } from '../../../lib/i18n/texts';

const t = defineTexts({ option: ['Option {number}', '选项 {number}'] });

export interface FieldKind {
  label: Text;
  icon: LucideIcon;
  /** Of form-js. */
  type: string;
  /** What its variable's name begins with. One with none holds no value. */
  stem?: string;
  attributes?: (label: string) => object;
}

export const newOption = (number: number) => ({
  label: t('option', { number }),
  value: `option${number}`,
});

const withOptions = () => ({ values: [newOption(1), newOption(2)] });
const forPeople = () => ({ properties: { picker: 'person' } });

export const FIELD_KINDS: FieldKind[] = [
  { label: ['Short text', '单行文本'], icon: Type, type: 'textfield', stem: 'text' },
  { label: ['Long text', '多行文本'], icon: AlignLeft, type: 'textarea', stem: 'text' },
  { label: ['Number', '数字'], icon: Hash, type: 'number', stem: 'number' },
  {
    label: ['Date', '日期'],
    icon: Calendar,
    type: 'datetime',
    stem: 'date',
    attributes: (dateLabel) => ({ subtype: 'date', dateLabel }),
  },
  {
    label: ['Date and time', '日期时间'],
    icon: CalendarClock,
    type: 'datetime',
    stem: 'time',
    attributes: (dateLabel) => ({
      subtype: 'datetime',
      dateLabel,
      timeSerializingFormat: 'utc_offset',
      timeInterval: 30,
      use24h: true,
    }),
  },
  {
    label: ['Drop-down', '下拉选择'],
    icon: SquareChevronDown,
    type: 'select',
    stem: 'choice',
    attributes: withOptions,
  },
  {
    label: ['One choice', '单选'],
    icon: CircleDot,
    type: 'radio',
    stem: 'choice',
    attributes: withOptions,
  },
  {
    label: ['Several choices', '多选'],
    icon: ListChecks,
    type: 'checklist',
    stem: 'choices',
    attributes: withOptions,
  },
  { label: ['Yes or no', '是否'], icon: SquareCheck, type: 'checkbox', stem: 'flag' },
  {
    label: ['Person', '成员'],
    icon: User,
    type: 'textfield',
    stem: 'person',
    attributes: forPeople,
  },
  {
    label: ['People', '多个成员'],
    icon: Users,
    type: 'taglist',
    stem: 'people',
    attributes: () => ({ ...forPeople(), values: [] }),
  },
  { label: ['Line items', '明细'], icon: Table, type: 'dynamiclist', stem: 'items' },
  { label: ['Section', '分组'], icon: Group, type: 'group' },
  {
    label: ['Explanation', '说明文字'],
    icon: Pilcrow,
    type: 'text',
    attributes: (text) => ({ text }),
  },
  { label: ['Line', '分隔线'], icon: Minus, type: 'separator' },
];

export function kindNameOf(field: FormComponent): string {
  const variant = (kind: FieldKind) => kind.attributes?.('') as FormComponent | undefined;
  const kind = FIELD_KINDS.find(
    (each) =>
      each.type === field.type &&
      variant(each)?.subtype === field.subtype &&
      !!variant(each)?.properties === holdsPeople(field),
  );
  return kind ? textIn(kind.label) : field.type;
}
