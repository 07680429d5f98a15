import { defineTexts } from '../../../lib/i18n/texts';
import type { Prospect } from '../api';

const t = defineTexts({
  always: ['It can reject to here', '可以驳回到此处'],
  sometimes: ['In some runs it can reject to here', '部分情况下可以驳回到此处'],
});

/** Says what the marks on the selected step's targets mean. */
export function TargetLegend({ prospects }: { prospects: Prospect[] }) {
  const shown = (['always', 'sometimes'] as const).filter((availability) =>
    prospects.some(({ offered }) => offered === availability),
  );
  if (shown.length === 0) return null;
  return (
    <div class="target-legend">
      {shown.map((availability) => (
        <small key={availability} class={`is-${availability}`}>
          {t(availability)}
        </small>
      ))}
    </div>
  );
}
