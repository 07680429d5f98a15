import { splitList } from '../../../modeling/attributes';
import { Checkbox, toggled } from '../../../ui';
import { useSubject } from './context';
import { Section } from './Section';
import { labelOfSetting, optionsOf } from './settings';

const AMENDMENTS = ['void', 'change'];

export function AfterApprovalSection() {
  const { get, set } = useSubject();
  const written = get('bf:afterApproval');
  const allowed = written ? splitList(written.toLowerCase()) : AMENDMENTS;
  function toggle(kind: string, isOn: boolean) {
    const kinds = toggled(allowed, kind, isOn);
    set({
      'bf:afterApproval': kinds.length === AMENDMENTS.length ? '' : kinds.join(' ') || 'none',
    });
  }
  return (
    <Section title={labelOfSetting('bf:afterApproval')} hasSettings={written !== ''}>
      {optionsOf('bf:afterApproval').map(({ value: kind, label }) => (
        <Checkbox key={kind} value={allowed.includes(kind)} onValue={(isOn) => toggle(kind, isOn)}>
          {label}
        </Checkbox>
      ))}
    </Section>
  );
}
