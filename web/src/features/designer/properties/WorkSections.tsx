import { useState } from 'preact/hooks';
import { getAll } from '../../../lib/api/client';
import { useLoad } from '../../../ui/hooks';
import { is, processesOf } from '../../../domain/diagram/bpmn';
import { isHandler } from '../../../domain/diagram/undoing';
import { defineTexts } from '../../../lib/i18n/texts';
import { Field, Select } from '../../../ui';
import type { Version } from '../api';
import { useSubject } from './context';
import { FailureMappings } from './FailureMappings';
import { wholeNumber } from './inputs';
import { Mappings } from './Mappings';
import { Section } from './Section';
import { FlagSetting, TextSetting } from './settings';
import { NO_TABLE, RuleTable } from './TableSettings';

const t = defineTexts({
  service: ['The work', '执行方式'],
  performer: ['Done by', '由谁执行'],
  message: ['Backflow, as a message to a process', 'Backflow（向流程发送消息）'],
  table: ['A decision table', '决策表'],
  worker: ['An external worker', '外部工作程序'],
  endpoint: ['A call to an endpoint', '调用已登记的接口'],
  call: ['The call', '调用设置'],
  data: ['Data', '数据映射'],
});

const ATTEMPTS_MAX = 100;
type Performer = 'message' | 'table' | 'worker' | 'endpoint';

const NO_TOPIC = { 'bf:topic': '', 'flowable:topic': '', 'flowable:type': '' };

export function TopicSetting() {
  const { get, set } = useSubject();
  return (
    <TextSetting
      name="bf:topic"
      value={get('bf:topic') || get('flowable:topic')}
      onValue={(value) => set({ ...NO_TOPIC, 'bf:topic': value })}
    />
  );
}

export function EndpointSetting() {
  const { data = [] } = useLoad(() => getAll<{ name: string }>('/endpoints'), []);
  const { get, set } = useSubject();
  return (
    <>
      <TextSetting name="bf:endpoint" suggestions={data.map(({ name }) => ({ value: name }))} />
      {get('bf:endpoint') &&
        (['bf:body', 'bf:success'] as const).map((name) => (
          <TextSetting
            key={name}
            name={name}
            kind="formula"
            value={get(name).replace(/^=/, '')}
            onValue={(text) => set({ [name]: text && `=${text.replace(/^=/, '')}` })}
          />
        ))}
    </>
  );
}

export function ServiceSection() {
  const { element, get, set } = useSubject();
  const performers: Performer[] = is(element, 'SendTask', 'Event')
    ? ['message', 'worker', 'endpoint']
    : [...(is(element, 'BusinessRuleTask') ? (['table'] as const) : []), 'worker', 'endpoint'];
  const [chosen, setChosen] = useState<Performer>();
  const topic = get('bf:topic') || get('flowable:topic');
  const present = get('bf:decision') ? 'table' : topic ? 'worker' : undefined;
  const performer = get('bf:endpoint')
    ? 'endpoint'
    : (present ?? chosen ?? performers[0] ?? 'worker');
  function choose(next: Performer) {
    setChosen(next);
    set({ ...NO_TOPIC, ...NO_TABLE, 'bf:endpoint': '', 'bf:body': '', 'bf:success': '' });
    if (next === 'table') set({ 'bf:attempts': '' });
  }
  return (
    <>
      <Section title={t('service')} isOpen>
        <Field label={t('performer')}>
          <Select
            options={performers.map((value) => ({ value, label: t(value) }))}
            value={performer}
            onValue={choose}
          />
        </Field>
        {performer === 'worker' && <TopicSetting />}
        {performer === 'endpoint' && <EndpointSetting />}
        {performer === 'table' && <RuleTable />}
        {(performer === 'worker' || performer === 'endpoint') && (
          <TextSetting
            name="bf:attempts"
            kind="number"
            placeholder="3"
            check={wholeNumber(ATTEMPTS_MAX)}
          />
        )}
        {(performer === 'worker' || performer === 'endpoint') && is(element, 'Task') && (
          <FailureMappings />
        )}
        {!isHandler(element) && <FlagSetting name="bf:barrier" />}
      </Section>
      {performer !== 'table' && (
        <Section title={t('data')} isOpen>
          {!get('bf:body') && <Mappings direction="in" />}
          {performer !== 'message' && <Mappings direction="out" />}
        </Section>
      )}
    </>
  );
}

export function CallSection() {
  const { editor, process, get } = useSubject();
  const { data: published = [] } = useLoad(() => getAll<Version>('/models'), []);
  const inFile = processesOf(editor.definitions).map(({ id, name }) => ({ key: id, name }));
  const suggestions = [...inFile, ...published]
    .filter(({ key }) => key !== process.id)
    .map(({ key, name }) => ({ value: key, label: name ?? key }));
  return (
    <>
      <Section title={t('call')} isOpen>
        <TextSetting name="calledElement" suggestions={suggestions} />
        <FlagSetting name="flowable:inheritBusinessKey" />
        {get('flowable:inheritBusinessKey') !== 'true' && (
          <TextSetting name="flowable:businessKey" />
        )}
        <FailureMappings />
        <FlagSetting name="bf:barrier" />
      </Section>
      <Section title={t('data')} isOpen>
        <FlagSetting name="flowable:inheritVariables" />
        <Mappings direction="in" />
        <Mappings direction="out" offersAll />
      </Section>
    </>
  );
}
