import { useState } from 'preact/hooks';
import { defineTexts } from '../../../lib/i18n/texts';
import { Select } from '../../../ui';
import {
  AMOUNT_MAX,
  durationFrom,
  durationText,
  UNITS,
  type Unit,
} from '../../../modeling/schedule';
import { useSubject } from './context';
import { LazyInput, wholeNumber } from './inputs';
import { Labelled, labelOfSetting } from './settings';

const t = defineTexts({
  unit: ['Unit', '单位'],
  seconds: ['seconds', '秒'],
  minutes: ['minutes', '分钟'],
  hours: ['hours', '小时'],
  days: ['days', '天'],
  formula: ['formula', '表达式'],
});

interface Props {
  label: string;
  value: string;
  onValue: (value: string) => void;
}

export function DurationInput({ label, value, onValue }: Props) {
  const duration = durationFrom(value);
  const [chosen, setChosen] = useState<Unit | 'formula'>();
  const isFormula = chosen === 'formula' || (value !== '' && !duration);
  const unit = isFormula ? 'formula' : (duration?.unit ?? chosen ?? 'days');
  function chooseUnit(next: Unit | 'formula') {
    setChosen(next);
    if (next !== 'formula' && value)
      onValue(durationText({ amount: duration?.amount ?? 1, unit: next }));
  }
  return (
    <div class="input-row">
      {unit === 'formula' ? (
        <LazyInput
          key="formula"
          label={label}
          placeholder="P1DT12H"
          value={value}
          onValue={onValue}
        />
      ) : (
        <LazyInput
          kind="number"
          label={label}
          check={wholeNumber(AMOUNT_MAX)}
          value={duration ? String(duration.amount) : ''}
          onValue={(text) => {
            setChosen(unit);
            onValue(text && durationText({ amount: Number(text), unit }));
          }}
        />
      )}
      <Select
        aria-label={t('unit')}
        options={[...UNITS, 'formula' as const].map((each) => ({ value: each, label: t(each) }))}
        value={unit}
        onValue={chooseUnit}
      />
    </div>
  );
}

export function DurationSetting(props: {
  name: 'bf:timeLimit' | 'flowable:dueDate';
  onValue?: Props['onValue'];
}) {
  const { get, set } = useSubject();
  const { name } = props;
  const onValue = props.onValue ?? ((value: string) => set({ [name]: value }));
  return (
    <Labelled name={name} isGroup>
      <DurationInput label={labelOfSetting(name)} value={get(name)} onValue={onValue} />
    </Labelled>
  );
}
