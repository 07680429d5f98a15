import { ChevronDown, ChevronUp, CircleCheck, WandSparkles } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { defineTexts } from '../../../lib/i18n/texts';
import { Badge, Button, ErrorNotice } from '../../../ui';
import type { Editor } from '../../../modeling/editor';
import { countOf, TONES, useFindings } from './checks';
import { FindingList, type FindingActions } from './FindingList';

const t = defineTexts({
  title: ['Checks', '模型检查'],
  error: ['{count} {count|error|errors}', '{count} 个错误'],
  warning: ['{count} {count|warning|warnings}', '{count} 个警告'],
  info: ['{count} {count|note|notes}', '{count} 条提示'],
  ready: ['Ready to publish', '可以发布'],
  fixAll: ['Fix {count} as proposed', '按建议修复 {count} 项'],
});

const SEVERITIES = ['error', 'warning', 'info'] as const;

type Props = Required<FindingActions> & { editor: Editor };

/** It holds the findings itself, so that new ones do not redraw the palette and the panel. */
export function FindingsDrawer({ editor, ...actions }: Props) {
  const { data, error, reload } = useFindings(editor);
  const [isOpen, setOpen] = useState(true);
  const findings = data ?? [];
  const fixable = findings.filter(({ fix }) => fix);
  return (
    <section class="findings-drawer" aria-label={t('title')}>
      <header>
        <button
          type="button"
          class="row grow"
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          {isOpen ? <ChevronDown /> : <ChevronUp />}
          <strong>{t('title')}</strong>
          <span class="row" role="status">
            {data && !error && countOf(findings, 'error') === 0 && (
              <Badge tone="success">
                <CircleCheck />
                {t('ready')}
              </Badge>
            )}
            {SEVERITIES.filter((severity) => countOf(findings, severity) > 0).map((severity) => (
              <Badge key={severity} tone={TONES[severity]}>
                {t(severity, { count: countOf(findings, severity) })}
              </Badge>
            ))}
          </span>
        </button>
        {fixable.length > 1 && (
          <Button isSmall icon={WandSparkles} onClick={() => actions.onFix()}>
            {t('fixAll', { count: fixable.length })}
          </Button>
        )}
      </header>
      <ErrorNotice error={error} onRetry={reload} />
      {isOpen && findings.length > 0 && <FindingList findings={findings} {...actions} />}
    </section>
  );
}
