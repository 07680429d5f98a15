import { FileUp, LayoutTemplate, Plus, Trash2, Workflow } from 'lucide-preact';
import { useRef, useState } from 'preact/hooks';
import { useAction, usePaged, type Paged } from '../../../ui/hooks';
import { common } from '../../../lib/i18n/common';
import { defineTexts } from '../../../lib/i18n/texts';
import { Person } from '../../../domain/people/Person';
import { Link, navigate } from '../../../lib/router/router';
import {
  Badge,
  Button,
  ButtonLink,
  Card,
  Empty,
  ErrorNotice,
  IconButton,
  PagedList,
  PageHeader,
  Table,
  Time,
  useSearch,
} from '../../../ui';
import { draftPath, modelPath, type DraftSummary, type Version } from '../api';
import { ReplacementList } from '../calls/ReplacementList';
import { readBundle, type Bundle } from '../moving/bundle';
import { MappingDialog } from '../moving/MappingDialog';
import { DeleteDraftDialog } from './DeleteDraftDialog';
import { useEditing } from './editing';
import { importFiles, isBundle } from './importing';
import { NewModelDialog } from './NewModelDialog';

const t = defineTexts({
  title: ['Processes', '流程管理'],
  create: ['New process', '新建流程'],
  templates: ['Templates', '流程模板'],
  fromTemplate: ['Begin with a template', '从模板开始'],
  import: ['Import', '导入'],
  file: ['BPMN file', 'BPMN 文件'],
  drafts: ['Drafts', '草稿'],
  published: ['Published', '已发布'],
  process: ['Process', '流程'],
  base: ['Based on', '基于'],
  new: ['New', '新流程'],
  savedBy: ['Saved by', '保存人'],
  savedAt: ['Saved', '保存时间'],
  version: ['Version', '版本'],
  number: ['Version {version}', '第 {version} 版'],
  suspended: ['Suspended', '已停用'],
  by: ['Published by', '发布人'],
  at: ['Published', '发布时间'],
  delete: ['Delete the draft of {name}', '删除“{name}”的草稿'],
  empty: ['No process is published yet', '还没有已发布的流程'],
  emptyHint: [
    'Take a template, draw your own, or import a model with its forms from Flowable, Activiti, Camunda or yudao.',
    '使用模板、新建流程，或导入 Flowable、Activiti、Camunda、芋道的模型及其表单。',
  ],
});

function Title({ to, model }: { to: string; model: { key: string; name?: string | null } }) {
  return (
    <>
      <Link to={to}>{model.name ?? model.key}</Link>
      <div>
        <small class="muted">{model.key}</small>
      </div>
    </>
  );
}

const person = (id?: string | null) => (id ? <Person id={id} /> : '—');

function DraftTable({ drafts, reload }: { drafts: DraftSummary[]; reload: () => void }) {
  const [doomed, setDoomed] = useState<DraftSummary>();
  function close() {
    setDoomed(undefined);
    reload();
  }
  const base = ({ baseVersion }: DraftSummary) =>
    baseVersion ? t('number', { version: baseVersion }) : <Badge tone="info">{t('new')}</Badge>;
  const remove = (draft: DraftSummary) => (
    <IconButton
      isSmall
      icon={Trash2}
      label={t('delete', { name: draft.name ?? draft.key })}
      onClick={() => setDoomed(draft)}
    />
  );
  return (
    <>
      <Table
        rows={drafts}
        keyOf={({ id }) => id}
        columns={[
          {
            title: t('process'),
            cell: (draft) => <Title to={draftPath(draft.id)} model={draft} />,
          },
          { title: t('base'), cell: base },
          { title: t('savedBy'), cell: ({ savedBy }) => person(savedBy) },
          { title: t('savedAt'), cell: ({ savedAt }) => <Time at={savedAt} isRelative /> },
          { title: '', isRight: true, cell: remove },
        ]}
      />
      {doomed && <DeleteDraftDialog draft={doomed} onDeleted={close} onClose={close} />}
    </>
  );
}

function ModelTable({ models }: { models: Version[] }) {
  const editing = useEditing();
  const number = ({ version, suspended }: Version) => (
    <span class="row">
      {t('number', { version })}
      {suspended && <Badge tone="warning">{t('suspended')}</Badge>}
    </span>
  );
  const edit = ({ key }: Version) => (
    <Button isSmall onClick={() => editing.run(key)}>
      {common('edit')}
    </Button>
  );
  return (
    <Table
      rows={models}
      keyOf={({ key }) => key}
      columns={[
        { title: t('process'), cell: (model) => <Title to={modelPath(model.key)} model={model} /> },
        { title: t('version'), cell: number },
        { title: t('by'), cell: ({ publishedBy }) => person(publishedBy) },
        { title: t('at'), cell: ({ publishedAt }) => <Time at={publishedAt} isRelative /> },
        { title: '', isRight: true, cell: edit },
      ]}
    />
  );
}

const hasRows = ({ data, error }: Paged<unknown>) => !!error || !!data?.length;

export default function ModelsPage() {
  const { q, searchBox } = useSearch();
  const drafts = usePaged<DraftSummary>('/drafts', { q });
  const models = usePaged<Version>('/models', { q });
  const [isCreating, setCreating] = useState(false);
  const [bundle, setBundle] = useState<Bundle>();
  const chooser = useRef<HTMLInputElement>(null);
  const importing = useAction(
    async (files: File[]) => {
      const [only, second] = files;
      if (only && !second && (await isBundle(only))) {
        setBundle(await readBundle(only));
        return;
      }
      const { id } = await importFiles(files);
      navigate(`${draftPath(id)}?imported=1`);
    },
    { showsError: true },
  );
  function takeFile({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
    if (input.files?.length) importing.run([...input.files]);
    input.value = '';
  }
  return (
    <>
      <PageHeader title={t('title')}>
        {searchBox}
        <Button icon={FileUp} isBusy={importing.isBusy} onClick={() => chooser.current?.click()}>
          {t('import')}
        </Button>
        <ButtonLink icon={LayoutTemplate} to="/designer/templates">
          {t('templates')}
        </ButtonLink>
        <Button kind="primary" icon={Plus} onClick={() => setCreating(true)}>
          {t('create')}
        </Button>
        <input
          ref={chooser}
          type="file"
          hidden
          accept=".bpmn,.dmn,.xml,.json,.form"
          multiple
          aria-label={t('file')}
          onChange={takeFile}
        />
      </PageHeader>
      <ErrorNotice error={importing.error} />
      {hasRows(drafts) && (
        <Card title={t('drafts')} isFlush>
          <PagedList from={drafts} empty={null}>
            {(rows) => <DraftTable drafts={rows} reload={drafts.reload} />}
          </PagedList>
        </Card>
      )}
      <Card title={t('published')} isFlush>
        <PagedList
          from={models}
          isFiltered={q !== ''}
          empty={
            <Empty icon={Workflow} title={t('empty')} hint={t('emptyHint')}>
              <ButtonLink kind="primary" to="/designer/templates">
                {t('fromTemplate')}
              </ButtonLink>
            </Empty>
          }
        >
          {(rows) => <ModelTable models={rows} />}
        </PagedList>
      </Card>
      <ReplacementList />
      {bundle && <MappingDialog bundle={bundle} onClose={() => setBundle(undefined)} />}
      {isCreating && <NewModelDialog onClose={() => setCreating(false)} />}
    </>
  );
}
