import { useEffect, useState } from 'preact/hooks';
import { api, path } from '../../../lib/api/client';
import { useLoad } from '../../../ui/hooks';
import '../../../domain/diagram/diagram.css';
import { draw } from '../../../domain/diagram/loading';
import { defineTexts } from '../../../lib/i18n/texts';
import type { PageProps } from '../../../lib/router/area';
import { ButtonLink, ErrorNotice, Spinner, toastError } from '../../../ui';
import { flowElementsOf, processesOf } from '../../../domain/diagram/bpmn';
import { expressionIn } from '../../../modeling/attributes';
import type { Editor } from '../../../modeling/editor';
import { quorums } from '../../../modeling/rules';
import { routeOperandsOf } from '../../../modeling/variables';
import { learnConditions } from '../../../modeling/words/condition';
import { quorumTextOf } from '../../../modeling/signing';
import { eventDefinitionOf } from '../../../modeling/triggers';
import type { Draft } from '../api';
import './editor.css';
import { createEditor } from './modeler';
import { Saver, unsavedWork } from './saver';
import { Workspace, type OpenDraft } from './Workspace';

const t = defineTexts({ back: ['Back to the processes', '返回流程列表'] });

/** The last save of an editor that has just been left, which the next one must not overtake. */
let closing: Promise<unknown> = Promise.resolve();

async function close({ saver, editor }: OpenDraft) {
  // A moment later, since a field that is being typed in hands its text over as it goes.
  await new Promise((resolve) => setTimeout(resolve));
  await saver.close().finally(() => editor.modeler.destroy());
}

/** So that the panel shows each at once. A new element begins with none. */
async function learnRules(editor: Editor) {
  const processes = processesOf(editor.definitions);
  const elements = processes.flatMap(flowElementsOf);
  const none = { completion: '', pass: '', isVote: false };
  await Promise.all([
    learnConditions(
      [
        '',
        ...elements.map(
          (each) =>
            expressionIn(each, 'conditionExpression') ||
            expressionIn(eventDefinitionOf(each), 'condition'),
        ),
      ],
      processes.flatMap((process) => routeOperandsOf(editor, process)),
    ),
    quorums.learn([none, ...elements.map(quorumTextOf)]),
  ]);
}

async function open(id: string): Promise<OpenDraft> {
  await closing;
  const draft = await api.get<Draft>(path`/drafts/${id}`);
  const unsaved = unsavedWork(id);
  const canvas = document.createElement('div');
  canvas.className = 'diagram-canvas';
  const editor = createEditor(canvas);
  const losses = await draw(editor.modeler, unsaved?.xml ?? draft.xml);
  await learnRules(editor);
  return { draft, editor, canvas, losses, saver: new Saver(editor, draft, unsaved) };
}

function OpenEditor({ id, onReload }: { id: string; onReload: () => void }) {
  const { data, error, reload } = useLoad(() => open(id), []);
  useEffect(() => {
    if (!data) return;
    return () => {
      closing = close(data).catch(toastError);
    };
  }, [data]);
  if (data) return <Workspace {...data} onReload={onReload} />;
  if (!error) return <Spinner />;
  return (
    <div class="content stack">
      <ErrorNotice error={error} onRetry={reload} />
      <div>
        <ButtonLink to="/designer">{t('back')}</ButtonLink>
      </div>
    </div>
  );
}

export default function EditorPage({ params: { id = '' } }: PageProps) {
  const [openings, setOpenings] = useState(0);
  return <OpenEditor key={openings} id={id} onReload={() => setOpenings(openings + 1)} />;
}
