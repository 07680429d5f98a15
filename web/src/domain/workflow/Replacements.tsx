import { defineLabels, defineTexts } from '../../lib/i18n/texts';
import { useNames } from '../../lib/api/names';
import type { Replacement } from '../../lib/api/types';

const t = defineTexts({
  added: ['{by} was added as a signer', '{by}被加签'],
  removed: ['{user} was removed as a signer', '{user}被减签'],
  replaced: ['{by} acts for {user} ({why})', '{by}代替{user}处理（{why}）'],
  given: ['{by} was given the task ({why})', '任务交由{by}处理（{why}）'],
  leftOut: ['{user} is left out ({why})', '{user}不参与审批（{why}）'],
  vacant: ['Nobody acts for {user} ({why})', '无人代替{user}处理（{why}）'],
});

const whyLabel = defineLabels({
  away: ['out of office', '不在岗'],
  left: ['has left', '已离职'],
  transferred: ['transferred', '转办'],
  reassigned: ['reassigned by an admin', '管理员改派'],
  escalated: ['the time limit passed', '超过处理时限'],
  rejecter: ['asked again after saying no', '曾提出反对，再次审批'],
  control: ['a control asks for different people', '管控规则要求由不同的人审批'],
  filed: ['they filed the request', '此申请由其代为发起'],
  self: ['their own request', '本人发起'],
});

function sentenceFor({ user, by, why }: Replacement) {
  if (why === 'added' || why === 'removed') return why;
  if (!by) return ['self', 'filed', 'control'].includes(why) ? 'leftOut' : 'vacant';
  return user ? 'replaced' : 'given';
}

/** Why a round's people are not simply those whom its rule found, a line for each change. */
export function Replacements({ of }: { of: readonly Replacement[] }) {
  const { nameOf } = useNames();
  if (of.length === 0) return null;
  return (
    <div class="stack-tight">
      {of.map((replacement, index) => (
        <small key={index} class="muted">
          {t(sentenceFor(replacement), {
            user: replacement.user ? nameOf(replacement.user) : '',
            by: replacement.by ? nameOf(replacement.by) : '',
            why: whyLabel(replacement.why),
          })}
        </small>
      ))}
    </div>
  );
}
