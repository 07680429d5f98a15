/** Says which step of the newer version takes the place of each old one. The dry run judges it. */
import { ArrowRight } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { Card, Checkbox, Select } from '../../../ui';
import type { Activity } from '../../../lib/api/types';
import type { Plan } from './api';
import { t } from './texts';
import './processes.css';

/** No request ever stands at these. */
const PASSED_AT_ONCE = ['exclusiveGateway', 'endEvent'];

const labelOf = ({ id, name }: Activity) => (name && name !== id ? `${name} (${id})` : id);

interface MappingProps {
  old: Activity[];
  newer: Activity[];
  value: Plan['mapping'];
  onValue: (mapping: Plan['mapping']) => void;
}

export function Mapping({ old, newer, value, onValue }: MappingProps) {
  const [showsAll, setShowsAll] = useState(false);
  const newerIds = new Set(newer.map(({ id }) => id));
  const steps = old.filter(({ type }) => !PASSED_AT_ONCE.includes(type));
  const shown = steps.filter(({ id }) => showsAll || !newerIds.has(id) || value[id]);
  function choose(from: string, to: string) {
    const pairs = Object.entries({ ...value, [from]: to });
    onValue(Object.fromEntries(pairs.filter(([, id]) => id !== '')));
  }
  const optionsFor = (step: Activity) => [
    { value: '', label: t(newerIds.has(step.id) ? 'sameStep' : 'unmapped') },
    ...newer
      .filter(({ id, type }) => type === step.type && id !== step.id)
      .map((each) => ({ value: each.id, label: labelOf(each) })),
  ];
  const toggle = (
    <Checkbox value={showsAll} onValue={setShowsAll}>
      {t('showAll')}
    </Checkbox>
  );
  return (
    <Card title={t('mapping')} actions={toggle}>
      <div class="stack">
        <p class="muted">{t(steps.every(({ id }) => newerIds.has(id)) ? 'allKept' : 'someGone')}</p>
        {shown.map((step) => (
          <div key={step.id} class="mapping-row">
            <span class="typed">{labelOf(step)}</span>
            <ArrowRight />
            <Select
              aria-label={t('goesTo', { step: step.name ?? step.id })}
              value={value[step.id] ?? ''}
              onValue={(to) => choose(step.id, to)}
              options={optionsFor(step)}
            />
          </div>
        ))}
      </div>
    </Card>
  );
}
