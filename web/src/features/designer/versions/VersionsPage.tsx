import { Download, Eye, GitCompareArrows, History, Pencil, Truck } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { apiUrl, path } from '../../../lib/api/client';
import { useAction, useGet, useLoad, usePaged } from '../../../ui/hooks';
import { Diagram } from '../../../domain/diagram/Diagram';
import { common } from '../../../lib/i18n/common';
import { defineTexts } from '../../../lib/i18n/texts';
import { Person } from '../../../domain/people/Person';
import type { PageProps } from '../../../lib/router/area';
import {
  Badge,
  Button,
  Card,
  DownloadLink,
  IconButton,
  Loaded,
  Notice,
  PagedList,
  PageHeader,
  Select,
  Table,
  Time,
} from '../../../ui';
import { versionXml, type Version } from '../api';
import { useEditing } from '../list/editing';
import { exportBundle, exportLabel } from '../moving/bundle';
import { ComparisonDialog, versionLabel } from './Comparison';

const t = defineTexts({
  versions: ['Versions', '历史版本'],
  version: ['Version', '版本'],
  inUse: ['In use', '使用中'],
  suspended: ['Suspended', '已停用'],
  comment: ['What changed', '版本说明'],
  by: ['Published by', '发布人'],
  at: ['Published', '发布时间'],
  show: ['Show version {version}', '查看第 {version} 版'],
  changes: ['Compare version {version} with the one before', '比较第 {version} 版与上一版'],
  restore: ['Begin a draft from version {version}', '基于第 {version} 版新建草稿'],
  compareWith: ['Compare with…', '与其他版本比较…'],
  export: ['Export', '导出'],
  unsound: [
    'This version is not proved sound, so it offers no reject.',
    '此版本未通过合理性验证，因此不提供驳回。',
  ],
});

interface VersionTableProps {
  latest: number;
  versions: Version[];
  onShow: (version: number) => void;
  onCompare: (pair: [number, number]) => void;
}

function VersionTable({ latest, versions, onShow, onCompare }: VersionTableProps) {
  const editing = useEditing();
  const actions = ({ key, version }: Version) => (
    <div class="row version-actions">
      <IconButton
        isSmall
        icon={Eye}
        label={t('show', { version })}
        onClick={() => onShow(version)}
      />
      <IconButton
        isSmall
        icon={GitCompareArrows}
        label={t('changes', { version })}
        disabled={version === 1}
        onClick={() => onCompare([version - 1, version])}
      />
      <IconButton
        isSmall
        icon={History}
        label={t('restore', { version })}
        onClick={() => editing.run(key, version)}
      />
    </div>
  );
  const number = ({ version }: Version) => (
    <span class="row">
      {versionLabel(version)}
      {version === latest && <Badge tone="success">{t('inUse')}</Badge>}
    </span>
  );
  return (
    <Table
      rows={versions}
      keyOf={({ version }) => version}
      columns={[
        { title: t('version'), cell: number },
        { title: t('comment'), cell: ({ comment }) => <span class="typed">{comment ?? '—'}</span> },
        {
          title: t('by'),
          cell: ({ publishedBy }) => (publishedBy ? <Person id={publishedBy} /> : '—'),
        },
        { title: t('at'), cell: ({ publishedAt }) => <Time at={publishedAt} /> },
        { title: '', isRight: true, cell: actions },
      ]}
    />
  );
}

function Versions({ latest }: { latest: Version }) {
  const { key } = latest;
  const versions = usePaged<Version>(path`/models/${key}/versions`);
  const [shown, setShown] = useState(latest.version);
  const [pair, setPair] = useState<[number, number]>();
  const xml = useLoad(() => versionXml(key, shown), [shown]);
  const editing = useEditing();
  const moving = useAction(async () => exportBundle(key, await versionXml(key, shown)));
  const others = (versions.data ?? []).filter(({ version }) => version !== shown);
  const side = async (version: number) => ({
    label: versionLabel(version),
    xml: await versionXml(key, version),
  });
  const tools = (
    <>
      {others.length > 0 && (
        <div>
          <Select
            aria-label={t('compareWith')}
            options={[
              { value: '', label: t('compareWith') },
              ...others.map(({ version }) => ({
                value: String(version),
                label: versionLabel(version),
              })),
            ]}
            value=""
            onValue={(other) => setPair([Number(other), shown])}
          />
        </div>
      )}
      <DownloadLink icon={Download} href={apiUrl(path`/models/${key}/xml`, { version: shown })}>
        {t('export')}
      </DownloadLink>
      <Button icon={Truck} isBusy={moving.isBusy} onClick={() => moving.run()}>
        {exportLabel()}
      </Button>
    </>
  );
  return (
    <>
      <PageHeader
        title={latest.name ?? key}
        subtitle={latest.description ?? key}
        badge={latest.suspended && <Badge tone="warning">{t('suspended')}</Badge>}
        backTo="/designer"
      >
        <Button
          kind="primary"
          icon={Pencil}
          isBusy={editing.isBusy}
          onClick={() => editing.run(key)}
        >
          {common('edit')}
        </Button>
      </PageHeader>
      {!latest.sound && <Notice tone="warning">{t('unsound')}</Notice>}
      <Card title={versionLabel(shown)} actions={tools} isFlush>
        <Loaded from={xml}>{(text) => <Diagram xml={text} processId={key} height={380} />}</Loaded>
      </Card>
      <Card title={t('versions')} isFlush>
        <PagedList from={versions} empty={null}>
          {(rows) => (
            <VersionTable
              latest={latest.version}
              versions={rows}
              onShow={setShown}
              onCompare={setPair}
            />
          )}
        </PagedList>
      </Card>
      {pair && (
        <ComparisonDialog
          load={async () => ({
            before: await side(Math.min(...pair)),
            after: await side(Math.max(...pair)),
          })}
          onClose={() => setPair(undefined)}
        />
      )}
    </>
  );
}

export default function VersionsPage({ params: { key = '' } }: PageProps) {
  const latest = useGet<Version>(path`/models/${key}`);
  return <Loaded from={latest}>{(loaded) => <Versions latest={loaded} />}</Loaded>;
}
