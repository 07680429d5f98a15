/** The fields that a form can have: those that the server can check and the task page can show. */
import {
  AlignLeft,
  Banknote,
  Building2,
  Calendar,
  CalendarClock,
  CalendarRange,
  CircleDot,
  Group,
  Hash,
  ListChecks,
  Minus,
  Paperclip,
  Pilcrow,
  Sigma,
  SquareCheck,
  SquareChevronDown,
  Table,
  Type,
  User,
  Users,
  type LucideIcon,
} from 'lucide-preact';
import type { FormComponent } from '../../../lib/api/form';
import { defineTexts, textIn, type Text } from '../../../lib/i18n/texts';

const t = defineTexts({ option: ['Option {number}', '选项 {number}'] });

export interface FieldKind {
  label: Text;
  icon: LucideIcon;
  /** What its variable's name begins with. One with none holds no value. */
  stem?: string;
  make: (label: string) => FormComponent;
}

export const newOption = (number: number) => ({
  label: t('option', { number }),
  value: `option${number}`,
});

const kind = (
  name: Text,
  icon: LucideIcon,
  stem: string | undefined,
  type: string,
  members: (label: string) => Partial<FormComponent> = (label) => ({ label }),
): FieldKind => ({ label: name, icon, stem, make: (label) => ({ type, ...members(label) }) });

const withOptions = (label: string) => ({ label, values: [newOption(1), newOption(2)] });
const picking = (picker: string) => (label: string) => ({ label, properties: { picker } });
const holding = (label: string) => ({ label, components: [] });

export const FIELD_GROUPS: { title: Text; kinds: FieldKind[] }[] = [
  {
    title: ['Text and numbers', '文本与数字'],
    kinds: [
      kind(['Short text', '单行文本'], Type, 'text', 'textfield'),
      kind(['Long text', '多行文本'], AlignLeft, 'text', 'textarea'),
      kind(['Number', '数字'], Hash, 'number', 'number'),
      kind(['Money', '金额'], Banknote, 'amount', 'number', (label) => ({
        label,
        decimalDigits: 2,
        properties: { kind: 'money' },
        appearance: { prefixAdorner: '¥' },
      })),
      kind(['Formula', '计算公式'], Sigma, 'result', 'expression', (label) => ({
        label,
        resultType: 'number',
      })),
    ],
  },
  {
    title: ['Dates', '日期'],
    kinds: [
      kind(['Date', '日期'], Calendar, 'date', 'datetime', (dateLabel) => ({
        dateLabel,
        subtype: 'date',
      })),
      kind(['Date and time', '日期时间'], CalendarClock, 'time', 'datetime', (dateLabel) => ({
        dateLabel,
        subtype: 'datetime',
        timeSerializingFormat: 'utc_offset',
      })),
      kind(['Date range', '日期区间'], CalendarRange, 'period', 'daterange'),
    ],
  },
  {
    title: ['Choices', '选择'],
    kinds: [
      kind(['Drop-down', '下拉选择'], SquareChevronDown, 'choice', 'select', withOptions),
      kind(['One choice', '单选'], CircleDot, 'choice', 'radio', withOptions),
      kind(['Several choices', '多选'], ListChecks, 'choices', 'checklist', withOptions),
      kind(['Yes or no', '是否'], SquareCheck, 'flag', 'checkbox'),
      kind(['Person', '成员'], User, 'person', 'textfield', picking('person')),
      kind(['People', '多个成员'], Users, 'people', 'taglist', picking('person')),
      kind(['Department', '部门'], Building2, 'department', 'textfield', picking('department')),
    ],
  },
  {
    title: ['More', '其他'],
    kinds: [
      kind(['Files', '附件'], Paperclip, 'files', 'filepicker', (label) => ({
        label,
        multiple: true,
      })),
      kind(['Line items', '明细'], Table, 'items', 'dynamiclist', holding),
      kind(['Section', '分组'], Group, undefined, 'group', holding),
      kind(['Explanation', '说明文字'], Pilcrow, undefined, 'text', (text) => ({ text })),
      kind(['Divider', '分隔线'], Minus, undefined, 'separator', () => ({})),
    ],
  },
];

const variantOf = ({ type, subtype, properties }: FormComponent) =>
  [type, subtype, properties?.picker, type === 'number' ? properties?.kind : ''].join();

export const kindOf = (field: FormComponent) =>
  FIELD_GROUPS.flatMap(({ kinds }) => kinds).find(
    ({ make }) => variantOf(make('')) === variantOf(field),
  );

export function kindNameOf(field: FormComponent): string {
  const known = kindOf(field);
  return known ? textIn(known.label) : field.type;
}
