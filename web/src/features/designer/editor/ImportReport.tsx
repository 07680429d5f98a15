import { common } from '../../../lib/i18n/common';
import { defineTexts } from '../../../lib/i18n/texts';
import { Badge, Button, Dialog, Notice } from '../../../ui';
import type { Finding } from '../api';
import { FindingList } from './FindingList';

const t = defineTexts({
  title: ['Import report', '导入报告'],
  needsPerson: ['Needs a person', '需要人工处理'],
  assumed: ['Assumed', '采用了默认值'],
  translated: ['Translated', '已自动转换'],
  nothing: ['Nothing had to be translated or assumed.', '没有需要转换或假定的内容。'],
  unreadable: ['Parts of the file that the designer cannot keep', '设计器无法保留的文件内容'],
});

const OUTCOMES = [
  ['needsPerson', 'danger'],
  ['assumed', 'warning'],
  ['translated', 'success'],
] as const;

interface Props {
  report: Finding[];
  /** What bpmn-js could not read. */
  losses: string[];
  onSelect: (id?: string | null) => void;
  onClose: () => void;
}

/** What needs nothing done says so once, not on every line. */
const withHintsOnce = (findings: Finding[]) =>
  findings.map((finding, index) =>
    findings.findIndex(({ hint }) => hint === finding.hint) < index
      ? { ...finding, hint: null }
      : finding,
  );

export function ImportReport({ report, losses, onSelect, onClose }: Props) {
  const close = (
    <Button kind="primary" onClick={onClose}>
      {common('close')}
    </Button>
  );
  return (
    <Dialog title={t('title')} isWide onClose={onClose} footer={close}>
      {report.length + losses.length === 0 && <Notice tone="success" title={t('nothing')} />}
      {losses.length > 0 && (
        <Notice tone="warning" title={t('unreadable')}>
          <pre class="typed">{losses.join('\n')}</pre>
        </Notice>
      )}
      {OUTCOMES.map(([outcome, tone]) => {
        const findings = report.filter((finding) => finding.import === outcome);
        return (
          findings.length > 0 && (
            <section key={outcome} class="stack-tight" aria-label={t(outcome)}>
              <h3 class="row">
                {t(outcome)} <Badge tone={tone}>{findings.length}</Badge>
              </h3>
              <FindingList
                findings={outcome === 'translated' ? withHintsOnce(findings) : findings}
                onSelect={({ elementId }) => onSelect(elementId)}
              />
            </section>
          )
        );
      })}
    </Dialog>
  );
}
