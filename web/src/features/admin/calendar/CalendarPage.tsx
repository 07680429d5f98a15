import { HolidayNotice } from '../../../domain/workflow/HolidayNotice';
import type { Calendar } from '../../../lib/api/types';
import { Loaded, PageHeader } from '../../../ui';
import { useGet } from '../../../ui/hooks';
import { HolidayImport } from './HolidayImport';
import { t } from './texts';
import { WeekCard } from './WeekCard';
import { YearCard } from './YearCard';
import './calendar.css';

export default function CalendarPage() {
  const loading = useGet<Calendar>('/calendar');
  return (
    <>
      <PageHeader title={t('title')} subtitle={t('hint')} />
      <Loaded from={loading}>
        {(calendar) => (
          <>
            <HolidayNotice calendar={calendar} />
            <WeekCard calendar={calendar} onChange={loading.reload} />
            <YearCard calendar={calendar} onChange={loading.reload} />
            <HolidayImport onChange={loading.reload} />
          </>
        )}
      </Loaded>
    </>
  );
}
