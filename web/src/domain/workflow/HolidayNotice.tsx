import type { Calendar } from '../../lib/api/types';
import { formatList } from '../../lib/i18n/format';
import { defineTexts } from '../../lib/i18n/texts';
import { Notice } from '../../ui';
import { useGet } from '../../ui/hooks';

const t = defineTexts({
  title: ['The calendar has no holidays for {years} yet', '工作日历中还没有 {years} 年的节假日'],
  hint: [
    'Until an admin adds them, working days are counted by the usual week alone.',
    '在管理员添加之前，工作日仅按常规工作时间计算。',
  ],
});

export function HolidayNotice({ calendar }: { calendar?: Calendar }) {
  const years = calendar?.yearsWithoutHolidays.map(String) ?? [];
  if (years.length === 0) return null;
  return (
    <Notice tone="warning" title={t('title', { years: formatList(years) })}>
      {t('hint')}
    </Notice>
  );
}

/** For a form that counts working days. */
export function LoadedHolidayNotice() {
  return <HolidayNotice calendar={useGet<Calendar>('/calendar').data} />;
}
