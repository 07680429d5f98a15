import { GitCompareArrows } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { api, path } from '../../../lib/api/client';
import { ApiError } from '../../../lib/api/error';
import { useLoad } from '../../../ui/hooks';
import { processesOf } from '../../../domain/diagram/bpmn';
import { defineTexts } from '../../../lib/i18n/texts';
import { navigate } from '../../../lib/router/router';
import { Button, Checkbox, Field, FormDialog, Loaded, Notice, TextArea, toast } from '../../../ui';
import { useStore } from '../../../lib/store';
import { latestVersion, modelPath, unseenVersions, type Draft } from '../api';
import type { Reply } from '../../../lib/api/types';
import type { Editor } from '../../../modeling/editor';
import { Replay } from '../controls/Replay';
import { countOf } from './checks';
import { FindingList } from './FindingList';
import { findingsOf } from './findingWords';
import { applyFix } from './fixes';
import type { Saver } from './saver';

const t = defineTexts({
  title: ['Publish', '发布流程'],
  submit: ['Publish version {version}', '发布第 {version} 版'],
  blocked: ['{count} {count|error blocks|errors block} publishing', '有 {count} 个错误，无法发布'],
  blockedHint: ['Click one to go to it.', '点击错误即可定位到对应节点。'],
  effect: [
    'New requests will follow this version. Those under way stay on the version that they began with.',
    '新发起的申请将使用此版本，进行中的申请仍按原版本流转。',
  ],
  warnings: ['Worth a look first', '建议先确认以下警告'],
  comment: ['What has changed', '版本说明'],
  outdated: [
    'Version {version} of “{name}” is in use, and this draft did not begin from it',
    '“{name}”当前使用第 {version} 版，而这份草稿并非基于该版本',
  ],
  compare: ['Compare', '查看差异'],
  replace: ['Replace it all the same', '仍然用这份草稿取代它'],
  published: ['Version {version} is published.', '第 {version} 版已发布。'],
});

interface Props {
  editor: Editor;
  saver: Saver;
  draft: Draft;
  onCompare: (key: string) => void;
  onSelect: (id?: string | null) => void;
  onClose: () => void;
}

export function PublishDialog({ editor, saver, draft, onCompare, onSelect, onClose }: Props) {
  const key = editor.processOf().id;
  const [comment, setComment] = useState('');
  const [replaces, setReplaces] = useState<Record<string, number | undefined>>({});
  const check = useLoad(async () => {
    const keys = processesOf(editor.definitions)
      .filter((process) => process.get('isExecutable') !== false)
      .map(({ id }) => id);
    const [findings, latest, unseen] = await Promise.all([
      findingsOf(editor),
      latestVersion(key),
      unseenVersions(draft.id, keys),
    ]);
    return { findings, latest, unseen };
  }, [useStore(editor.edits)]);
  const { findings = [], latest, unseen = [] } = check.data ?? {};
  const errorCount = countOf(findings, 'error');
  const shown = findings.filter(
    ({ severity }) => severity === (errorCount > 0 ? 'error' : 'warning'),
  );
  const isAgreed = unseen.every((each) => replaces[each.key] === each.version);

  async function publish() {
    try {
      await saver.save();
      const { definitions } = await api.post<Reply<'/drafts/{id}/publish', 'post'>>(
        path`/drafts/${draft.id}/publish`,
        { revision: saver.revision, comment: comment.trim() || undefined, replaces },
      );
      saver.abandon();
      toast(
        t('published', { version: definitions.find((each) => each.key === key)?.version ?? 1 }),
      );
      navigate(modelPath(key), { replace: true });
    } catch (thrown) {
      check.reload();
      saver.noteConflict(ApiError.from(thrown));
      throw thrown;
    }
  }

  return (
    <FormDialog
      title={t('title')}
      submitLabel={t('submit', { version: (latest?.version ?? 0) + 1 })}
      canSubmit={!!check.data && errorCount === 0 && isAgreed}
      onSubmit={publish}
      onClose={onClose}
    >
      <Loaded from={check}>
        {() => (
          <>
            {errorCount > 0 ? (
              <Notice tone="danger" title={t('blocked', { count: errorCount })}>
                {t('blockedHint')}
              </Notice>
            ) : (
              <p>{t('effect')}</p>
            )}
            {errorCount === 0 && shown.length > 0 && <h3>{t('warnings')}</h3>}
            {shown.length > 0 && (
              <FindingList
                findings={shown}
                onSelect={({ elementId }) => onSelect(elementId)}
                onFix={(fixed) => applyFix(editor, fixed)}
              />
            )}
            {errorCount === 0 &&
              unseen.map(({ key: other, version, name }) => (
                <Notice
                  key={other}
                  tone="warning"
                  title={t('outdated', { version, name: name ?? other })}
                  action={
                    <Button isSmall onClick={() => onCompare(other)}>
                      {t('compare')}
                    </Button>
                  }
                >
                  <Checkbox
                    value={replaces[other] === version}
                    onValue={(isChosen) =>
                      setReplaces({ ...replaces, [other]: isChosen ? version : undefined })
                    }
                  >
                    {t('replace')}
                  </Checkbox>
                </Notice>
              ))}
            {errorCount === 0 && latest && unseen.length === 0 && (
              <div>
                <Button icon={GitCompareArrows} onClick={() => onCompare(key)}>
                  {t('compare')}
                </Button>
              </div>
            )}
            {errorCount === 0 && latest && <Replay editor={editor} processKey={key} />}
            {errorCount === 0 && (
              <Field label={t('comment')}>
                <TextArea value={comment} onValue={setComment} maxLength={2000} />
              </Field>
            )}
          </>
        )}
      </Loaded>
    </FormDialog>
  );
}
