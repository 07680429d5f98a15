import { ArrowDown, ArrowUp, ChevronRight } from 'lucide-preact';
import { childOf, childrenOf, is, type Moddle } from '../../../domain/diagram/bpmn';
import { defineTexts } from '../../../lib/i18n/texts';
import { Checkbox, IconButton } from '../../../ui';
import { labelOf } from '../../../modeling/kinds';
import { expressionIn } from '../../../modeling/attributes';
import { orderRoutes, setCondition } from '../../../modeling/routes';
import { recordOf } from '../../../modeling/record';
import { routeOperandsOf } from '../../../modeling/variables';
import { describeCondition } from '../../../modeling/words/condition';
import { ConditionEditor } from '../formulas/ConditionEditor';
import { useSubject } from './context';
import { Section } from './Section';
import { CardsSetting } from './settings';

const t = defineTexts({
  condition: ['When this route is taken', '流转条件'],
  isDefault: ['When no other route applies', '其他条件都不满足时走此连线'],
  routes: ['Routes', '分支条件'],
  first: [
    'The first route whose condition holds is taken.',
    '按顺序判断，走第一条满足条件的连线。',
  ],
  each: ['Every route whose condition holds is taken.', '所有满足条件的连线都会执行。'],
  to: ['To {name}', '前往：{name}'],
  earlier: ['Try “{name}” earlier', '提前判断“{name}”'],
  later: ['Try “{name}” later', '推后判断“{name}”'],
  always: ['No condition yet', '尚未设置条件'],
  otherwise: ['Otherwise', '其他情况'],
  fork: ['Rejecting in the branches', '分支内的驳回'],
  scope: ['Rejecting across its border', '跨越边界的驳回'],
});

export const takesConditions = (source?: Moddle) =>
  is(source, 'ExclusiveGateway', 'InclusiveGateway', 'Activity');

export function ConditionSection({ isListed }: { isListed: boolean }) {
  const { editor, element, process } = useSubject();
  const operands = routeOperandsOf(editor, process);
  const source = childOf(element, 'sourceRef');
  const isDefault = childOf(source, 'default') === element;
  // In the list, a fork that has its way for all other cases keeps it.
  const isFixed = isListed && !!childOf(source, 'default');
  const condition = expressionIn(element, 'conditionExpression');
  const scope = { editor, record: recordOf(editor, process), operands, isRoute: true };
  const change = (expression: string) => setCondition(editor, element, expression, operands);
  function setDefault(isChosen: boolean) {
    editor.inOneStep(() => {
      if (source) editor.set(source, { default: isChosen ? element : undefined });
      setCondition(editor, element, '', operands);
    });
  }
  return (
    <Section title={t('condition')} isOpen>
      {isFixed && isDefault && <p class="muted">{t('isDefault')}</p>}
      {takesConditions(source) && !isFixed && (
        <Checkbox value={isDefault} onValue={setDefault}>
          {t('isDefault')}
        </Checkbox>
      )}
      {!isDefault && <ConditionEditor scope={scope} value={condition} onValue={change} />}
    </Section>
  );
}

export function RoutesSection() {
  const { editor, element, process } = useSubject();
  const operands = routeOperandsOf(editor, process);
  const siblings = childrenOf(element.$parent, 'flowElements');
  const leaving = siblings.filter((each) => childOf(each, 'sourceRef') === element);
  const tried = leaving.filter((each) => each !== childOf(element, 'default'));
  const flows = [...tried, ...leaving.filter((each) => !tried.includes(each))];
  const isOrdered = is(element, 'ExclusiveGateway') && tried.length > 1;
  function mover(flow: Moddle, way: 'earlier' | 'later') {
    const other = tried[tried.indexOf(flow) + (way === 'earlier' ? -1 : 1)];
    const pair = other && (way === 'earlier' ? [flow, other] : [other, flow]);
    return (
      <IconButton
        isSmall
        icon={way === 'earlier' ? ArrowUp : ArrowDown}
        label={t(way, { name: describe(flow) })}
        disabled={!pair}
        onClick={() => pair && element.$parent && orderRoutes(editor, element.$parent, pair)}
      />
    );
  }
  const describe = (flow: Moddle) =>
    childOf(element, 'default') === flow
      ? t('otherwise')
      : describeCondition(expressionIn(flow, 'conditionExpression'), operands) || t('always');
  return (
    <Section title={t('routes')} isOpen>
      <small class="muted">{t(is(element, 'ExclusiveGateway') ? 'first' : 'each')}</small>
      {flows.map((flow) => (
        <div key={flow.id} class="route-row">
          <button type="button" class="route-button" onClick={() => editor.select(flow.id)}>
            <span class="grow">
              {t('to', { name: labelOf(childOf(flow, 'targetRef') ?? flow) })}
              <small class="muted">{describe(flow)}</small>
            </span>
            <ChevronRight />
          </button>
          {isOrdered && tried.includes(flow) && (
            <div>
              {mover(flow, 'earlier')}
              {mover(flow, 'later')}
            </div>
          )}
        </div>
      ))}
    </Section>
  );
}

export function ForkSection() {
  const { element } = useSubject();
  return (
    <Section title={t('fork')} isOpen>
      <CardsSetting
        name="bf:rejectScope"
        only={['branch', 'whole', 'both']}
        whenAbsent={is(element, 'Gateway') ? '' : 'both'}
      />
    </Section>
  );
}

export function ScopeSection() {
  return (
    <Section title={t('scope')} isOpen>
      <CardsSetting name="bf:rejectScope" only={['closed', 'open']} whenAbsent="closed" />
    </Section>
  );
}
