/** What a card says of its settings, in names and not in ids. */
import { is, type Moddle } from '../../../domain/diagram/bpmn';
import { isDefault, type Item, type Sequence } from '../../../domain/diagram/stepList';
import { useDepartmentNames } from '../../../domain/people/departments';
import { useGroupNames } from '../../../domain/people/GroupNames';
import { stepKindOf } from '../../../domain/steps/kinds';
import { useNames } from '../../../lib/api/names';
import { formatList } from '../../../lib/i18n/format';
import { defineTexts, textIn } from '../../../lib/i18n/texts';
import { expressionIn, idsIn, isFormula, read, readList } from '../../../modeling/attributes';
import type { Editor } from '../../../modeling/editor';
import { isApplicants, isRequestStart } from '../../../modeling/forms';
import { isFeel, withLabels } from '../../../modeling/formulaText';
import { kindOf } from '../../../modeling/kinds';
import { conditions } from '../../../modeling/rules';
import { durationFrom } from '../../../modeling/schedule';
import { loopOf } from '../../../modeling/signing';
import { tableName } from '../../../modeling/tables';
import { eventDefinitionOf } from '../../../modeling/triggers';
import { routeOperandsOf } from '../../../modeling/variables';
import { standardLoopOf } from '../../../modeling/repeating';
import { wordingOf } from '../../../modeling/vocabulary';
import { describeCondition } from '../../../modeling/words/condition';
import { namesPersonInList } from '../properties/ListApprover';
import { signingName } from '../properties/SigningFields';

const t = defineTexts({
  table: ['By the table “{name}”', '按决策表“{name}”'],
  anybody: ['Anybody may start it', '所有人均可发起'],
  noApprover: ['Choose who approves', '请选择审批人'],
  noReader: ['Choose who gets a copy', '请选择抄送人'],
  noCondition: ['Set a condition', '请设置条件'],
  noField: ['No field to fill in yet', '尚未设置可填写的字段'],
  fields: ['Fills in {names}', '填写：{names}'],
  otherwise: ['When no other condition holds', '其他条件都不满足时'],
  level: ['{rule}, level {level}', '{rule}（第 {level} 级）'],
  ruleOf: ['{rule}: {names}', '{rule}：{names}'],
  more: ['{names} and {count} more', '{names}等，另有 {count} 个'],
  seconds: ['{count} {count|second|seconds}', '{count} 秒'],
  minutes: ['{count} {count|minute|minutes}', '{count} 分钟'],
  hours: ['{count} {count|hour|hours}', '{count} 小时'],
  days: ['{count} {count|day|days}', '{count} 天'],
  repeats: ['Runs again and again', '反复执行'],
  until: ['Until {condition}', '直到：{condition}'],
  worker: ['An external worker: {name}', '外部工作程序：{name}'],
  endpoint: ['Calls {name}', '调用接口：{name}'],
});

const NAMES_MAX = 4;

export interface Summary {
  text?: string;
  note?: string;
  /** `text` then asks for what is missing. */
  isUnset?: boolean;
}

function listed(names: string[]): string {
  const count = names.length - NAMES_MAX;
  if (count <= 0) return formatList(names);
  return t('more', { names: formatList(names.slice(0, NAMES_MAX)), count });
}

function ruleName(rule: string): string {
  const wording = wordingOf('bf:approvers')?.options?.[rule];
  return wording ? textIn(wording.label) : rule;
}

export function useSummaries(editor: Editor, process: Moddle) {
  const { nameOf: person } = useNames();
  const group = useGroupNames();
  const department = useDepartmentNames();
  const operands = routeOperandsOf(editor, process);
  const field = (name: string) => operands.find((each) => each.name === name)?.label ?? name;
  const names = (element: Moddle, setting: string, nameOf: (id: string) => string) =>
    isFormula(read(element, setting)) || isFeel(read(element, setting))
      ? [ruleName('formula')]
      : idsIn(setting, read(element, setting)).map((id) => nameOf(id));

  const byTable = (step: Moddle) =>
    t('table', { name: tableName(editor, process, read(step, 'bf:decision')) });

  function approvers(task: Moddle): string {
    if (read(task, 'bf:decision')) return byTable(task);
    const [rule, level] = [read(task, 'bf:approvers'), read(task, 'bf:approverLevel')];
    const values = (nameOf: (id: string) => string) =>
      listed(names(task, 'bf:approverValue', nameOf));
    if (namesPersonInList(read(task, 'bf:approverValue'))) return ruleName('list');
    if (rule === 'people') return values(person);
    if (rule === 'group') return values(group);
    if (rule === 'post') {
      const posts = idsIn('bf:approverValue', read(task, 'bf:approverValue'));
      return posts.length > 0 ? t('ruleOf', { rule: ruleName(rule), names: listed(posts) }) : '';
    }
    if (!rule)
      return listed([
        ...names(task, 'flowable:assignee', person),
        ...names(task, 'flowable:candidateUsers', person),
        ...names(task, 'flowable:candidateGroups', group),
      ]);
    const named = rule.startsWith('department')
      ? values(department)
      : rule === 'field' && values(field);
    const words = level ? t('level', { rule: ruleName(rule), level }) : ruleName(rule);
    return named ? t('ruleOf', { rule: words, names: named }) : words;
  }

  function filledIn(task: Moddle): string | undefined {
    const fields = readList(task, 'bf:writes').map(field);
    if (fields.length > 0) return t('fields', { names: listed(fields) });
    return read(task, 'bf:writes') && !isApplicants(task) ? t('noField') : undefined;
  }

  const orAsk = (text: string, question: string): Summary =>
    text ? { text } : { text: question, isUnset: true };

  function ofStep(node: Moddle): Summary {
    const summary = ofKind(node);
    return standardLoopOf(node) ? { ...summary, note: t('repeats') } : summary;
  }

  function ofKind(node: Moddle): Summary {
    switch (stepKindOf(node)) {
      case 'start': {
        const starters = [
          ...names(process, 'flowable:candidateStarterUsers', person),
          ...names(process, 'flowable:candidateStarterGroups', group),
          ...names(process, 'bf:starterDepartments', department),
        ];
        return { text: isRequestStart(node) ? listed(starters) || t('anybody') : kindOf(node) };
      }
      case 'approval':
        return {
          ...orAsk(approvers(node), t('noApprover')),
          note: loopOf(node) && signingName(node),
        };
      case 'fill':
        return { ...orAsk(approvers(node), t('noApprover')), note: filledIn(node) };
      case 'copy': {
        const readers = [approvers(node), ...names(node, 'bf:copyTo', person)];
        return orAsk(listed(readers.filter(Boolean)), t('noReader'));
      }
      case 'wait': {
        const timer = eventDefinitionOf(node);
        const duration = durationFrom(expressionIn(timer, 'timeDuration'));
        const awaited = describeCondition(expressionIn(timer, 'condition'), operands);
        if (awaited) return { text: t('until', { condition: awaited }) };
        return { text: duration ? t(duration.unit, { count: duration.amount }) : kindOf(node) };
      }
      case 'automatic': {
        const [endpoint, topic] = [read(node, 'bf:endpoint'), read(node, 'bf:topic')];
        if (read(node, 'bf:decision')) return { text: byTable(node) };
        if (endpoint) return { text: t('endpoint', { name: endpoint }) };
        return { text: topic ? t('worker', { name: topic }) : kindOf(node) };
      }
      default:
        return {};
    }
  }

  function ofBranch(fork: Item, branch: Sequence): Summary {
    if (is(fork.node, 'ParallelGateway')) return { text: branch.head.name };
    if (isDefault(fork, branch)) return { text: t('otherwise'), note: branch.head.name };
    const condition = expressionIn(branch.head, 'conditionExpression');
    const isFreeFormula = isFeel(condition) && !conditions.of(condition);
    const text = (isFreeFormula ? withLabels : describeCondition)(condition, operands);
    const note = branch.head.name === text ? undefined : branch.head.name;
    return { ...orAsk(text, t('noCondition')), note };
  }

  return { ofStep, ofBranch };
}
