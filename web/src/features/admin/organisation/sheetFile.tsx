/** What every import of a spreadsheet asks. */
import { Download, FileUp } from 'lucide-preact';
import { Field, FileButton, Select } from '../../../ui';
import { useAction } from '../../../ui/hooks';
import { t } from './importTexts';
import './organisation.css';

/** The bytes as they were when the file was chosen, so that what was previewed is what is imported. */
export interface Sheet {
  name: string;
  bytes: Blob;
}

export function FileChoice({
  name,
  onChoose,
}: {
  name?: string;
  onChoose: (sheet: Sheet) => void;
}) {
  const read = useAction(async ([file]: File[]) => {
    if (file) onChoose({ name: file.name, bytes: new Blob([await file.arrayBuffer()]) });
  });
  return (
    <Field label={t('file')} isGroup>
      <div class="row">
        <FileButton
          kind={name ? 'plain' : 'primary'}
          icon={FileUp}
          accept=".csv,.tsv,.txt"
          onFiles={read.run}
        >
          {t('choose')}
        </FileButton>
        <span class="ellipsis">{name}</span>
      </div>
    </Field>
  );
}

/** The byte order mark tells Excel that the file is UTF-8. */
export function TemplateLink({ name, header }: { name: string; header: string }) {
  const text = `\uFEFF${header}\r\n`;
  return (
    <a
      class="button button-plain"
      download={`${name}.csv`}
      href={`data:text/csv;charset=utf-8,${encodeURIComponent(text)}`}
    >
      <Download />
      {t('template')}
    </a>
  );
}

export function EncodingChoice(props: { value: string; onValue: (encoding: string) => void }) {
  const encodings = [
    { value: 'UTF-8', label: t('utf8') },
    { value: 'GB18030', label: t('chinese') },
    { value: 'windows-1252', label: t('western') },
    { value: 'UTF-16', label: t('unicode') },
  ];
  return (
    <Field label={t('encoding')}>
      <Select options={encodings} {...props} />
    </Field>
  );
}
