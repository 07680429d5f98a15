import { useState } from 'preact/hooks';
import { api, path } from '../../../lib/api/client';
import type { ApiError } from '../../../lib/api/error';
import { useAction } from '../../../ui/hooks';
import { defineTexts } from '../../../lib/i18n/texts';
import { navigate } from '../../../lib/router/router';
import { Button, Notice, toast } from '../../../ui';
import { createDraft, draftPath, type Draft } from '../api';
import type { Editor } from '../../../modeling/editor';
import { ComparisonDialog } from '../versions/Comparison';
import type { Saver } from './saver';

const t = defineTexts({
  notSaved: ['Your changes are not saved.', '您的修改尚未保存。'],
  gone: ['Somebody has published or deleted this draft.', '这份草稿已被他人发布或删除。'],
  compare: ['Compare', '查看差异'],
  theirs: ['Theirs', '对方的修订'],
  mine: ['Yours', '您的修改'],
  load: ['Load theirs', '载入对方的修订'],
  overwrite: ['Overwrite with mine', '用我的覆盖'],
  copy: ['Keep mine as a new draft', '另存为新草稿'],
  copied: ['Your changes are in a new draft.', '您的修改已另存为新草稿。'],
});

interface Props {
  editor: Editor;
  saver: Saver;
  draft: Draft;
  error: ApiError;
  onReload: () => void;
}

export function ConflictNotice({ editor, saver, draft, error, onReload }: Props) {
  const [isComparing, setComparing] = useState(false);
  const isGone = error.status === 404;
  const overwrite = useAction(() => saver.overwrite());
  const copy = useAction(async () => {
    const { id } = await createDraft({ xml: await editor.xml() });
    saver.abandon();
    toast(t('copied'));
    navigate(draftPath(id), { replace: true });
  });
  function loadTheirs() {
    saver.abandon();
    onReload();
  }
  const loadBoth = async () => ({
    before: { label: t('theirs'), xml: (await api.get<Draft>(path`/drafts/${draft.id}`)).xml },
    after: { label: t('mine'), xml: await editor.xml() },
  });
  const buttons = (
    <div class="row">
      {!isGone && (
        <>
          <Button isSmall onClick={() => setComparing(true)}>
            {t('compare')}
          </Button>
          <Button isSmall onClick={loadTheirs}>
            {t('load')}
          </Button>
          <Button isSmall isBusy={overwrite.isBusy} onClick={() => overwrite.run()}>
            {t('overwrite')}
          </Button>
        </>
      )}
      <Button isSmall kind="primary" isBusy={copy.isBusy} onClick={() => copy.run()}>
        {t('copy')}
      </Button>
    </div>
  );
  return (
    <>
      <Notice
        tone="danger"
        title={`${isGone ? t('gone') : error.message} ${t('notSaved')}`}
        action={buttons}
      />
      {isComparing && <ComparisonDialog load={loadBoth} onClose={() => setComparing(false)} />}
    </>
  );
}
