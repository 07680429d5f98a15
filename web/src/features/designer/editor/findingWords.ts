/** The validator speaks of a file: of attributes and ids. On the canvas these go by the words of
 * the properties panel, and by what can be seen. */
import { childOf, childrenOf, is, type Moddle } from '../../../domain/diagram/bpmn';
import { defineTexts, textIn, type Text } from '../../../lib/i18n/texts';
import { outlooksOf, validate, type Finding, type Outlook } from '../api';
import { kindName, kindOf, labelOf } from '../../../modeling/kinds';
import type { Editor } from '../../../modeling/editor';
import { entriesOf, NAMES_FIELDS } from '../../../modeling/access';
import { recordOf } from '../../../modeling/record';
import { wordingOf } from '../../../modeling/vocabulary';

type Term = NonNullable<Finding['terms']>[number];

const t = defineTexts({
  noField: ['no field', '无'],
  comma: [', ', '、'],
  after: ['{kind}, after {step}', '{step}之后的{kind}'],
  assumed: ['The import chose: {fix}.', '导入时已设为：{fix}。'],
  term: ['{term} (“{name}”)', '{term}（“{name}”）'],
  valued: ['“{setting}: {value}”', '“{setting}：{value}”'],
});

/** Where the validator's hint lists what the panel itself explains. */
const HINTS: Record<string, Text> = {
  'fork-policy-missing': [
    'Select it and choose under “Rejecting in the branches”.',
    '请选中它，在“分支内的驳回”中选择。',
  ],
  'countersign-policy-missing': [
    'Select it and choose under “When one signer rejects”.',
    '请选中它，在“有人驳回时”中选择。',
  ],
};

const UNDO_HINT: Text = [
  'Say how it is undone, or that it cannot be: no reject then passes it.',
  '请设置撤销它的方式；或将它设为不可撤销，驳回将无法越过它。',
];

/** The validator's words, and the designer's for them. */
type Swap = [string, string];

function fieldLabel(editor: Editor, { elementId }: Finding, variable: string): string {
  const process = editor.processOf(editor.shapeOf(elementId ?? '')?.businessObject);
  const entries = entriesOf(recordOf(editor, process));
  const none = variable === 'none' ? t('noField') : variable;
  return entries.find(({ name }) => name === variable)?.label ?? none;
}

function settingSwaps(editor: Editor, finding: Finding, terms: Term[]): Swap[] {
  const hasRule = !!finding.params?.rule;
  const names = [...terms.map(({ name }) => name), ...(hasRule ? ['bf:approvers'] : [])];
  const options = new Map(names.flatMap((name) => Object.entries(wordingOf(name)?.options ?? {})));
  const optionName = (word: string) => textIn(options.get(word)?.label ?? [word, word]);
  const stepName = (id: string) => editor.shapeOf(id)?.businessObject.name ?? id;
  const longestFirst = [...terms].sort((left, right) => right.text.length - left.text.length);
  const settings = longestFirst.flatMap(({ text, name, value }): Swap[] => {
    const wording = wordingOf(name);
    if (!wording) return [];
    const setting = textIn(wording.label);
    const nameOf = (word: string) => {
      if (NAMES_FIELDS.test(name)) return fieldLabel(editor, finding, word);
      return name === 'bf:rejectTargets' ? stepName(word) : optionName(word);
    };
    const words =
      value && value !== 'true'
        ? t('valued', { setting, value: value.split(' ').map(nameOf).join(' · ') })
        : `“${setting}”`;
    // Chinese has spaces only around the Latin word that has just gone.
    const spaced = [` ${text} `, ` ${text}`, `${text} `].map((each) => textIn([text, each]));
    return [...spaced, text].map((each) => [each, words]);
  });
  return [
    ...[...options.keys()].map((word): Swap => [`“${word}”`, `“${optionName(word)}”`]),
    ...terms.map(({ text }): Swap => [`" ${text}`, `"${t('comma')}${text}`]),
    ...settings,
  ];
}

function standInName(element: Moddle): string {
  const [source, target] = ['sourceRef', 'targetRef'].map((end) => childOf(element, end));
  if (is(element, 'SequenceFlow') && source && target)
    return `${labelOf(source)} → ${labelOf(target)}`;
  const [route] = is(element, 'FlowNode') ? childrenOf(element, 'incoming') : [];
  const step = childOf(route, 'sourceRef')?.name;
  return step ? t('after', { kind: kindOf(element), step }) : kindOf(element);
}

/** `isPlaced`: the validator has already said beside which step it lies. */
function elementSwaps(editor: Editor, text: string, id: string, isPlaced: boolean): Swap[] {
  const element = editor.shapeOf(id)?.businessObject;
  if (!element || element.name) return [];
  const words = text !== id || isPlaced ? kindOf(element) : standInName(element);
  return [[`“${text}”`, `“${text.slice(0, -id.length)}${words}”`]];
}

const swapped = (text: string, swaps: Swap[]) =>
  swaps.reduce((result, [from, to]) => result.replaceAll(from, () => to), text);

export function reworded(editor: Editor, finding: Finding): Finding {
  const { code, message, hint, fix, params } = finding;
  const termsOf = (kind: Term['kind']) => finding.terms?.filter((each) => each.kind === kind) ?? [];
  const settings = settingSwaps(editor, finding, termsOf('setting'));
  const elements = (placed: unknown[]) =>
    termsOf('element').flatMap(({ text, name }) =>
      elementSwaps(editor, text, name, placed.includes(name)),
    );
  const placed = params?.neighbour ? [params.element, params.step] : [];
  const shapes = termsOf('shape').map(({ text, name }): Swap => [
    text,
    t('term', { term: text, name: kindName(name) }),
  ]);
  const choice = params?.canHaveHandler ? UNDO_HINT : HINTS[code];
  const ownHint =
    fix && finding.import ? t('assumed', { fix: fix.title }) : choice && textIn(choice);
  return {
    ...finding,
    message: swapped(message, [...settings, ...elements(placed)]),
    hint: ownHint ?? (hint && swapped(hint, [...shapes, ...settings, ...elements([])])),
  };
}

/** Of the drawing as it is now. */
export async function findingsOf(editor: Editor): Promise<Finding[]> {
  return (await validate(await editor.xml())).map((finding) => reworded(editor, finding));
}

/** Of every task, or of one. */
export async function loadOutlooks(editor: Editor, taskId?: string): Promise<Outlook[]> {
  const outlooks = await outlooksOf(await editor.xml(), taskId);
  for (const { obstacle } of outlooks.flatMap(({ targets }) => targets)) {
    const id = obstacle?.elementId;
    if (id) obstacle.message = swapped(obstacle.message, elementSwaps(editor, id, id, false));
  }
  return outlooks;
}
