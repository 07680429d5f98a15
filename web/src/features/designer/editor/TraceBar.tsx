import { ChevronLeft, ChevronRight, X } from 'lucide-preact';
import { useEffect, useState } from 'preact/hooks';
import { mark, reveal } from '../../../domain/diagram/drawing';
import { common } from '../../../lib/i18n/common';
import { defineTexts } from '../../../lib/i18n/texts';
import { IconButton } from '../../../ui';
import type { Finding } from '../api';
import { labelOf } from '../../../modeling/kinds';
import type { Editor } from '../../../modeling/editor';

const t = defineTexts({
  title: ['The run that goes wrong', '出错的运行过程'],
  position: ['Step {step} of {count}', '第 {step} 步，共 {count} 步'],
  reaches: ['The request reaches “{name}”.', '申请到达“{name}”。'],
  previous: ['Previous step', '上一步'],
  next: ['Next step', '下一步'],
});

/** Walks through a finding's trace, node by node, and ends on the fault. */
export function TraceBar(props: { editor: Editor; finding: Finding; onClose: () => void }) {
  const { editor, finding, onClose } = props;
  const trace = finding.trace ?? [];
  const stops = trace.flatMap((id, index) => (editor.shapeOf(id)?.waypoints ? [] : index));
  const [step, setStep] = useState(0);
  const stop = stops[step];
  const presentId = (stop === undefined ? finding.elementId : trace[stop]) ?? '';
  const present = editor.shapeOf(presentId)?.businessObject;

  useEffect(() => {
    reveal(editor.modeler, presentId);
    const passed = trace.slice(0, stop).filter((id) => id !== presentId);
    return mark(editor.modeler, [
      ...passed.map((id) => [id, 'passed'] as const),
      [presentId, stop === undefined ? 'fault' : 'now'],
    ]);
  }, [step]);

  return (
    <section class="trace-bar" aria-label={t('title')}>
      <IconButton
        icon={ChevronLeft}
        label={t('previous')}
        disabled={step === 0}
        onClick={() => setStep(step - 1)}
      />
      <IconButton
        icon={ChevronRight}
        label={t('next')}
        disabled={stop === undefined}
        onClick={() => setStep(step + 1)}
      />
      <div class="grow" role="status">
        <small class="muted">{t('position', { step: step + 1, count: stops.length + 1 })}</small>
        {stop === undefined ? (
          <p class="field-error">{finding.message}</p>
        ) : (
          <p>{t('reaches', { name: present ? labelOf(present) : presentId })}</p>
        )}
      </div>
      <IconButton icon={X} label={common('close')} onClick={onClose} />
    </section>
  );
}
