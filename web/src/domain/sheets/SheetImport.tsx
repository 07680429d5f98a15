/** Every import of a spreadsheet: it asks for the file, and how to read what is unclear in it. */
import { Download, FileUp } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { withQuery, type Query } from '../../lib/api/client';
import type { SheetReport } from '../../lib/api/types';
import { Card, Field, FileButton, Select } from '../../ui';
import { useAction } from '../../ui/hooks';
import { SheetOutcome, type Telling } from './SheetOutcome';
import './sheets.css';
import { t } from './texts';

/** The byte order mark tells Excel that the file is UTF-8. A quote keeps a formula from running. */
function TemplateLink({ name, headings }: { name: string; headings: string[] }) {
  const cells = headings.map((text) =>
    /[",]|^[=+\-@]/.test(text)
      ? `"${text.replace(/^[=+\-@]/, "'$&").replaceAll('"', '""')}"`
      : text,
  );
  return (
    <a
      class="button button-plain"
      download={`${name}.csv`}
      href={`data:text/csv;charset=utf-8,${encodeURIComponent(`\uFEFF${cells.join(',')}\r\n`)}`}
    >
      <Download />
      {t('template')}
    </a>
  );
}

const HABITS = {
  encoding: () => ({
    label: t('encoding'),
    options: {
      'UTF-8': t('utf8'),
      GB18030: t('chinese'),
      'windows-1252': t('western'),
      'UTF-16': t('unicode'),
    },
  }),
  dateOrder: () => ({
    label: t('order'),
    options: { '': t('asShown'), dayFirst: t('dayFirst'), monthFirst: t('monthFirst') },
  }),
  decimalMark: () => ({
    label: t('mark'),
    options: { '': t('asShown'), point: '1,234.50', comma: '1.234,50' },
  }),
};

type Habit = keyof typeof HABITS;

interface Props<Report> extends Telling<Report> {
  route: string;
  query?: Query;
  title?: string;
  hint: string;
  template: { name: string; headings: string[] };
  /** Beside the encoding. */
  asks?: Habit[];
  /** Further choices. */
  children?: ComponentChildren;
}

export function SheetImport<Report extends SheetReport>(props: Props<Report>) {
  // The bytes as they were when the file was chosen, so that what was previewed is imported.
  const [chosen, setChosen] = useState<{ name: string; bytes: Blob; count: number }>();
  const [habits, setHabits] = useState({ encoding: 'UTF-8', dateOrder: '', decimalMark: '' });
  const choose = useAction(async ([file]: File[]) => {
    const bytes = file && new Blob([await file.arrayBuffer()]);
    if (bytes) setChosen((last) => ({ name: file.name, bytes, count: (last?.count ?? 0) + 1 }));
  });
  const isText = chosen && !/\.xlsx$/i.test(chosen.name);
  const asked = (['encoding', ...(props.asks ?? [])] as const).filter(
    (habit) => isText || (chosen && habit === 'dateOrder'),
  );
  const route = withQuery(props.route, { ...habits, ...props.query });
  return (
    <>
      <Card title={props.title}>
        <div class="stack">
          <p class="muted">{props.hint}</p>
          <Field label={t('file')} isGroup>
            <div class="row">
              <FileButton
                kind={chosen ? 'plain' : 'primary'}
                icon={FileUp}
                accept=".xlsx,.csv,.tsv,.txt"
                onFiles={choose.run}
              >
                {t('choose')}
              </FileButton>
              {chosen ? (
                <span class="ellipsis">{chosen.name}</span>
              ) : (
                <TemplateLink {...props.template} />
              )}
            </div>
          </Field>
          {(asked.length > 0 || props.children) && (
            <div class="import-choices">
              {asked.map((habit) => {
                const { label, options } = HABITS[habit]();
                return (
                  <Field key={habit} label={label}>
                    <Select
                      options={Object.entries(options).map(([value, text]) => ({
                        value,
                        label: text,
                      }))}
                      value={habits[habit]}
                      onValue={(value) => setHabits({ ...habits, [habit]: value })}
                    />
                  </Field>
                );
              })}
              {props.children}
            </div>
          )}
        </div>
      </Card>
      {chosen && (
        <SheetOutcome
          key={`${route} ${chosen.count}`}
          {...props}
          route={route}
          bytes={chosen.bytes}
        />
      )}
    </>
  );
}
