import { Plus } from 'lucide-preact';
import { useState } from 'preact/hooks';
import type { Moddle } from '../../../domain/diagram/bpmn';
import { addControl, controlsOf } from '../../../modeling/controls';
import type { Editor } from '../../../modeling/editor';
import { Button, Card, ErrorNotice, Loaded } from '../../../ui';
import { useLoad } from '../../../ui/hooks';
import { casesOf, validation } from '../api';
import { reworded } from '../editor/findingWords';
import { useSettledEdits } from '../editor/checks';
import { CaseTable } from './CaseTable';
import { ControlCard } from './ControlCard';
import './controls.css';
import { Replay, replayText } from './Replay';
import { t } from './texts';

export function ControlsView({ editor, process }: { editor: Editor; process: Moddle }) {
  const edits = useSettledEdits(editor);
  const check = useLoad(async () => validation(await editor.xml()), [edits]);
  const cases = useLoad(async () => casesOf(await editor.xml(), process.id), [edits]);
  const [forDifferent, setForDifferent] = useState<Moddle>();
  const add = () => addControl(editor, process, (number) => t('newName', { number }));

  const verdicts = check.data?.processes.find(({ key }) => key === process.id)?.controls;
  const findingsOf = ({ id }: Moddle) =>
    (check.data?.findings ?? [])
      .filter(({ elementId, processKey }) => elementId === id && processKey === process.id)
      .map((finding) => reworded(editor, finding));
  const buttons = (
    <>
      <Button isSmall icon={Plus} onClick={add}>
        {t('addApproval')}
      </Button>
      <Button isSmall icon={Plus} onClick={() => setForDifferent(add())}>
        {t('addDifferent')}
      </Button>
    </>
  );
  return (
    <div class="designer-body controls-view">
      <div class="stack">
        <Card title={t('controls')} actions={buttons}>
          <p class="muted">{t('intro')}</p>
          <ErrorNotice error={check.error} onRetry={check.reload} />
          <ul class="plain-list">
            {controlsOf(editor, process).map((control) => (
              <ControlCard
                key={control}
                editor={editor}
                process={process}
                control={control}
                isForDifferent={control === forDifferent}
                verdict={verdicts?.find(({ id }) => id === control.id)?.verdict}
                findings={findingsOf(control)}
              />
            ))}
          </ul>
        </Card>
        <Card title={t('cases')}>
          <p class="muted">{t('casesIntro')}</p>
          <Loaded from={cases}>{(loaded) => <CaseTable {...loaded} />}</Loaded>
        </Card>
        <Card title={replayText('title')}>
          <Replay key={edits} editor={editor} processKey={process.id} />
        </Card>
      </div>
    </div>
  );
}
