import { X } from 'lucide-preact';
import { textOf } from '../../../domain/diagram/bpmn';
import { common } from '../../../lib/i18n/common';
import { defineTexts } from '../../../lib/i18n/texts';
import { IconButton, Select } from '../../../ui';
import { useSubject } from './context';
import { LazyInput } from './inputs';
import { Labelled, optionsOf } from './settings';
import { AddButton } from './AddButton';

const t = defineTexts({ event: ['When', '时机'], topic: ['Topic', '主题'] });

export function Listeners({ events }: { events: string[] }) {
  const { editor, element } = useSubject();
  const listeners = editor.extensionsOf(element).filter((each) => each.$type === 'bf:Listener');
  const add = () =>
    editor.swapExtension(
      element,
      undefined,
      editor.create('bf:Listener', element, { event: events[0] }),
    );
  return (
    <Labelled name="bf:listener" isGroup>
      {listeners.map((listener, index) => (
        <div key={`${index}/${listeners.length}`} class="input-row">
          <Select
            aria-label={t('event')}
            options={optionsOf('bf:listener', events)}
            value={textOf(listener, 'event')}
            onValue={(event) => editor.set(listener, { event })}
          />
          <LazyInput
            label={t('topic')}
            placeholder={t('topic')}
            value={textOf(listener, 'topic')}
            onValue={(topic) => editor.set(listener, { topic })}
          />
          <IconButton
            isSmall
            icon={X}
            label={common('delete')}
            onClick={() => editor.swapExtension(element, listener, undefined)}
          />
        </div>
      ))}
      <AddButton onClick={add} />
    </Labelled>
  );
}
