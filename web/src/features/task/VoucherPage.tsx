/** A request on paper, as accounts file it with the invoices. */
import { Printer } from 'lucide-preact';
import { useLayoutEffect } from 'preact/hooks';
import { StepForm } from '../../domain/forms/StepForm';
import { ChangedSince, OpinionBadge } from '../../domain/request/history';
import { isSubmitStep, loadRequest, type RequestRecord } from '../../domain/request/load';
import { requestTitle, statusLabel, stepName } from '../../domain/workflow/labels';
import { useNames } from '../../lib/api/names';
import { common } from '../../lib/i18n/common';
import { formatList } from '../../lib/i18n/format';
import { language } from '../../lib/i18n/language';
import { defineTexts } from '../../lib/i18n/texts';
import type { PageProps } from '../../lib/router/area';
import { useQueryValue } from '../../lib/router/router';
import { Button, Facts, Loaded, PageHeader, Select } from '../../ui';
import { useLoad } from '../../ui/hooks';
import './voucher.css';

const t = defineTexts({
  title: ['Voucher', '审批单'],
  paper: ['Paper', '纸张'],
  a5Wide: ['A5, landscape', 'A5 横向'],
  number: ['Number', '编号'],
  filedBy: ['Filed by', '代填人'],
  applicant: ['Applicant', '申请人'],
  department: ['Department', '部门'],
  submitted: ['Submitted', '申请时间'],
  status: ['Status', '状态'],
  ended: ['Ended', '结束时间'],
  step: ['Step', '审批环节'],
  approver: ['Approver', '审批人'],
  opinion: ['Opinion', '审批意见'],
  date: ['Date', '日期'],
  attachments: ['Attachments: {names}', '附件：{names}'],
  printed: ['Printed on {time}', '打印时间：{time}'],
});

const PAPERS: Record<string, string> = { a4: 'A4', a5: 'A5', a5wide: 'A5 landscape' };

const fullDate = (time: string | number) =>
  new Date(time).toLocaleString(language.value, { dateStyle: 'long', timeStyle: 'short' });

/** The pages' Content-Security-Policy lets no style element be added. */
function usePaper(size: string) {
  useLayoutEffect(() => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(`@page { size: ${size}; margin: 12mm; }`);
    document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
    return () => {
      document.adoptedStyleSheets = document.adoptedStyleSheets.filter((each) => each !== sheet);
    };
  }, [size]);
}

function Opinions({ record }: { record: RequestRecord }) {
  const { nameOf } = useNames();
  const rows = record.rounds
    .filter((round) => !isSubmitStep(record, round.activityId))
    .flatMap((round) => round.opinions.map((opinion) => ({ round, opinion })))
    .sort((one, other) => one.opinion.endedIn - other.opinion.endedIn);
  if (rows.length === 0) return null;
  return (
    <table class="voucher-opinions">
      <thead>
        <tr>
          {(['step', 'approver', 'opinion', 'date'] as const).map((column) => (
            <th key={column} scope="col">
              {t(column)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ round, opinion }) => {
          const user = opinion.user ?? opinion.closedBy;
          return (
            <tr key={opinion.taskId}>
              <td>{stepName(round)}</td>
              <td>{user && nameOf(user)}</td>
              <td>
                <OpinionBadge record={record} opinion={opinion} />
                <p class="typed">{opinion.comment}</p>
                <ChangedSince record={record} opinion={opinion} />
              </td>
              <td>{fullDate(opinion.at)}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

function Voucher({ record }: { record: RequestRecord }) {
  const { instance, page, attachments } = record;
  const { nameOf } = useNames();
  const [paper, setPaper] = useQueryValue('paper', 'a4');
  usePaper(PAPERS[paper] ?? 'A4');
  const papers = [
    { value: 'a4', label: 'A4' },
    { value: 'a5', label: 'A5' },
    { value: 'a5wide', label: t('a5Wide') },
  ];
  return (
    <>
      <div class="no-print">
        <PageHeader title={t('title')} backTo={`/requests/${instance.id}`}>
          <Select aria-label={t('paper')} options={papers} value={paper} onValue={setPaper} />
          <Button kind="primary" icon={Printer} onClick={() => window.print()}>
            {common('print')}
          </Button>
        </PageHeader>
      </div>
      <article class="voucher" data-paper={paper}>
        <header>
          <h2>{instance.processName ?? requestTitle(instance)}</h2>
          {instance.processName && <p class="typed">{instance.name}</p>}
          {instance.status !== 'completed' && (
            <strong class="voucher-stamp">{statusLabel(instance.status)}</strong>
          )}
        </header>
        <Facts
          facts={[
            [t('number'), instance.businessKey ?? instance.id],
            [t('status'), statusLabel(instance.status)],
            [t('applicant'), instance.initiator && nameOf(instance.initiator)],
            [t('department'), page.department],
            ...(instance.filedBy ? [[t('filedBy'), nameOf(instance.filedBy)] as const] : []),
            [t('submitted'), fullDate(instance.startedAt)],
            [t('ended'), instance.endedAt && fullDate(instance.endedAt)],
          ]}
        />
        <StepForm step={page.step} states={page.states} variables={instance.variables} />
        <Opinions record={record} />
        <footer>
          {attachments.length > 0 && (
            <p>{t('attachments', { names: formatList(attachments.map(({ name }) => name)) })}</p>
          )}
          <p>{t('printed', { time: fullDate(Date.now()) })}</p>
        </footer>
      </article>
    </>
  );
}

export default function VoucherPage({ params }: PageProps) {
  const loading = useLoad(() => loadRequest(params.id ?? ''), []);
  return <Loaded from={loading}>{(record) => <Voucher record={record} />}</Loaded>;
}
