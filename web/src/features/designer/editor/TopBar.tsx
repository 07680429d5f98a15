import { ArrowLeft, CloudAlert, CloudCheck, Redo2, Rocket, Undo2 } from 'lucide-preact';
import { common } from '../../../lib/i18n/common';
import { defineTexts } from '../../../lib/i18n/texts';
import { navigate } from '../../../lib/router/router';
import { LanguageButton } from '../../../ui/LanguageButton';
import { Button, IconButton, Menu, Tabs, useTitle, type MenuItem } from '../../../ui';
import { useStore } from '../../../lib/store';
import type { Editor } from '../../../modeling/editor';
import type { Saver } from './saver';

const t = defineTexts({
  steps: ['Steps', '步骤'],
  diagram: ['Diagram', '流程图'],
  forms: ['Form', '表单'],
  tables: ['Tables', '决策表'],
  controls: ['Controls', '管控'],
  trial: ['Try it', '试运行'],
  saved: ['Draft saved', '草稿已保存'],
  saving: ['Saving…', '保存中…'],
  failed: ['Not saved', '未保存'],
  conflict: ['Not saved', '未保存'],
  undo: ['Undo', '撤销'],
  redo: ['Redo', '重做'],
  publish: ['Publish', '发布'],
});

const VIEWS = ['steps', 'diagram', 'forms', 'tables', 'controls', 'trial'] as const;
export type View = (typeof VIEWS)[number];

interface Props {
  editor: Editor;
  saver: Saver;
  view: View;
  onView: (view: View) => void;
  menu: MenuItem[];
  onPublish: () => void;
}

export function TopBar({ editor, saver, view, onView, menu, onPublish }: Props) {
  const { status } = useStore(saver.state);
  const process = editor.processOf();
  const title = process.name ?? process.id;
  const commands = editor.modeler.get('commandStack');
  const hasFailed = status === 'failed' || status === 'conflict';
  useTitle(title);
  return (
    <header class="designer-bar">
      <div class="designer-title">
        <IconButton icon={ArrowLeft} label={common('back')} onClick={() => navigate('/designer')} />
        <h1 class="ellipsis">{title}</h1>
        <small class={hasFailed ? 'save-state field-error' : 'save-state muted'}>
          {hasFailed ? <CloudAlert /> : <CloudCheck />}
          {t(status)}
        </small>
      </div>
      <Tabs
        tabs={VIEWS.map((value) => ({ value, label: t(value) }))}
        value={view}
        onValue={onView}
      />
      <div class="designer-actions">
        <IconButton
          icon={Undo2}
          label={t('undo')}
          disabled={view === 'trial' || !commands.canUndo()}
          onClick={() => commands.undo()}
        />
        <IconButton
          icon={Redo2}
          label={t('redo')}
          disabled={view === 'trial' || !commands.canRedo()}
          onClick={() => commands.redo()}
        />
        <LanguageButton />
        <Menu items={menu} />
        <Button kind="primary" icon={Rocket} onClick={onPublish}>
          {t('publish')}
        </Button>
      </div>
    </header>
  );
}
