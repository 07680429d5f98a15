import {
  CircleAlert,
  Footprints,
  Info,
  Play,
  Replace,
  TriangleAlert,
  Undo2,
  WandSparkles,
} from 'lucide-preact';
import { defineTexts } from '../../../lib/i18n/texts';
import { Button } from '../../../ui';
import type { Finding } from '../api';
import { callOf, replacedCall } from '../calls/calls';
import { isAboutControl, jump } from '../controls/jumps';
import { Story } from '../controls/Story';
import { TONES } from './checks';
import { offersHandler } from './fixes';

const t = defineTexts({
  error: ['Error', '错误'],
  warning: ['Warning', '警告'],
  info: ['Note', '提示'],
  trace: ['Show how', '逐步演示'],
  broken: ['“{name}” can be broken like this:', '“{name}”可能这样被违反：'],
  play: ['Play it', '演示这一过程'],
  replace: ['Replace the call', '替换调用'],
  undo: ['Undo it on a reject', '驳回时撤销它'],
  more: ['And {count} more.', '另有 {count} 项。'],
});

const ICONS = { error: CircleAlert, warning: TriangleAlert, info: Info };
const SHOWN_MAX = 200;

export interface FindingActions {
  onSelect?: (finding: Finding) => void;
  /** With no finding, it fixes all that it can. */
  onFix?: (finding?: Finding) => void;
  onTrace?: (finding: Finding) => void;
}

function Row({ finding, onSelect, onFix, onTrace }: FindingActions & { finding: Finding }) {
  const { severity, message, hint, fix, trace, run, story, cures } = finding;
  const Icon = ICONS[severity];
  const call = callOf(finding);
  const words = (
    <>
      <span>{story ? t('broken', { name: finding.elementName ?? '' }) : message}</span>
      <Story story={story} />
      {hint && <small class="muted">{hint}</small>}
    </>
  );
  const select = () =>
    isAboutControl(finding) ? jump.set({ view: 'controls', finding }) : onSelect?.(finding);
  const offers = (
    <div class="row finding-offers">
      {run && (
        <Button isSmall icon={Play} onClick={() => jump.set({ view: 'trial', finding })}>
          {t('play')}
        </Button>
      )}
      {onFix && offersHandler(finding) && (
        <Button
          isSmall
          icon={Undo2}
          onClick={() => {
            onFix({ ...finding, cures: [] });
            select();
          }}
        >
          {t('undo')}
        </Button>
      )}
      {(onFix ? (cures ?? []) : []).map((cure) => (
        <Button
          key={cure.title}
          isSmall
          icon={WandSparkles}
          onClick={() => onFix?.({ ...finding, cures: [cure] })}
        >
          {cure.title}
        </Button>
      ))}
    </div>
  );
  return (
    <li class={`finding tone-${TONES[severity]}`}>
      <Icon role="img" aria-label={t(severity)} />
      {onSelect ? (
        <button type="button" class="finding-words" onClick={select}>
          {words}
        </button>
      ) : (
        <div class="finding-words">{words}</div>
      )}
      {onTrace && !run && trace?.length ? (
        <Button isSmall icon={Footprints} onClick={() => onTrace(finding)}>
          {t('trace')}
        </Button>
      ) : null}
      {onFix && fix && (
        <Button isSmall icon={WandSparkles} onClick={() => onFix(finding)}>
          {fix.title}
        </Button>
      )}
      {call && onSelect && (
        <Button isSmall icon={Replace} onClick={() => replacedCall.set(call)}>
          {t('replace')}
        </Button>
      )}
      {offers}
    </li>
  );
}

export function FindingList({ findings, ...actions }: FindingActions & { findings: Finding[] }) {
  return (
    <ul class="plain-list findings">
      {findings.slice(0, SHOWN_MAX).map((finding) => (
        <Row key={`${finding.elementId ?? ''} ${finding.message}`} finding={finding} {...actions} />
      ))}
      {findings.length > SHOWN_MAX && (
        <li class="finding muted">{t('more', { count: findings.length - SHOWN_MAX })}</li>
      )}
    </ul>
  );
}
