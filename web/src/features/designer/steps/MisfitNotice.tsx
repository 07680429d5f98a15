import { X } from 'lucide-preact';
import { is } from '../../../domain/diagram/bpmn';
import type { Misfit } from '../../../domain/diagram/stepList';
import { common } from '../../../lib/i18n/common';
import { defineTexts } from '../../../lib/i18n/texts';
import type { Editor } from '../../../modeling/editor';
import { kindOf, labelOf } from '../../../modeling/kinds';
import { Button, IconButton, Notice } from '../../../ui';

const t = defineTexts({
  title: [
    'This process does not fit the step list, so it is shown as a diagram.',
    '此流程无法用步骤列表表示，已改为显示流程图。',
  ],
  show: ['Show where', '定位'],
  starts: ['A list has exactly one start.', '步骤列表必须有且只有一个开始节点。'],
  kind: ['The list has no card for “{name}” ({kind}).', '步骤列表不支持“{name}”（{kind}）。'],
  drawn: ['Only the diagram can show “{name}” ({kind}).', '“{name}”（{kind}）只能在流程图中显示。'],
  loose: ['A route to or from “{name}” is missing.', '“{name}”的前面或后面缺少连线。'],
  split: [
    'The routes part at the step “{name}” itself, with no gateway.',
    '连线直接从节点“{name}”分出，没有经过分支节点。',
  ],
  loop: ['A route loops back at “{name}”.', '“{name}”处有连线折返，形成了循环。'],
  crossing: [
    'The branches at “{name}” do not part and meet as a pair.',
    '“{name}”处的分支没有成对地分开、汇合。',
  ],
});

export function MisfitNotice(props: { editor: Editor; misfit: Misfit; onClose: () => void }) {
  const { reason, element } = props.misfit;
  const words = { name: labelOf(element), kind: kindOf(element) };
  const buttons = (
    <div class="row">
      {!is(element, 'Process') && (
        <Button isSmall onClick={() => props.editor.select(element.id)}>
          {t('show')}
        </Button>
      )}
      <IconButton isSmall icon={X} label={common('close')} onClick={props.onClose} />
    </div>
  );
  return (
    <Notice title={t('title')} action={buttons}>
      {reason === 'starts' ? t(reason) : t(reason, words)}
    </Notice>
  );
}
