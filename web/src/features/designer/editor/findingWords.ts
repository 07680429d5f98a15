/** The validator speaks of a file: of attributes and ids. On the canvas these go by the words of
 * the properties panel, and by what can be seen. */
import { childOf, childrenOf, is, type Moddle } from '../../../domain/diagram/bpmn';
import { defineTexts, textIn, type Text } from '../../../lib/i18n/texts';
import { outlooksOf, validate, type Finding, type Outlook } from '../api';
import { kindName, kindOf, labelOf } from '../../../modeling/kinds';
import type { Editor } from '../../../modeling/editor';
import { wordingOf } from '../../../modeling/vocabulary';

const t = defineTexts({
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

const SETTING =
  / ?\b(bf:\w+|(?:error|message|signal)Ref|calledElement|isExecutable)(?:="([^"]*)")? ?/g;
const BETWEEN_SETTINGS = /" (?=bf:)/g;
/** The validator places a gateway that has no name by the step beside it. */
const QUOTED_AND_PLACED = /“(→ )?([^“”]+)”(?=( \((?:after|before) |（在)?)/g;
const QUOTED = /“([^“”]+)”/g;
/** Any other quoted word may be a variable that happens to be spelt like an id. */
const MADE_UP_ID = /^([A-Z]\w+_\w+|sid-.+)$/;

function withSettingNames(text: string): string {
  const names = [...text.matchAll(SETTING)].map(([, name = '']) => name);
  if (/approver rule “|审批人规则“/.test(text)) names.push('bf:approvers');
  const named = names.flatMap((name) => wordingOf(name) ?? []);
  const options = new Map(named.flatMap((each) => Object.entries(each.options ?? {})));
  const optionName = (word: string) => textIn(options.get(word)?.label ?? [word, word]);
  return text
    .replace(QUOTED, (_whole, word: string) => `“${optionName(word)}”`)
    .replace(BETWEEN_SETTINGS, textIn(['", ', '"、']))
    .replace(SETTING, (whole, name: string, value?: string) => {
      const wording = wordingOf(name);
      if (!wording) return whole;
      const setting = textIn(wording.label);
      const words =
        value && value !== 'true'
          ? t('valued', { setting, value: value.split(' ').map(optionName).join(' · ') })
          : `“${setting}”`;
      // Chinese has spaces only around the Latin word that has just gone.
      return textIn([whole.replace(whole.trim(), words), words]);
    });
}

/** BPMN's terms for what the palette calls otherwise. */
const TERMS: [RegExp, string][] = [
  [/exclusive gateway|排他网关/, 'exclusiveGateway'],
  [/parallel gateway|并行网关/, 'parallelGateway'],
  [/inclusive gateway|包容网关/, 'inclusiveGateway'],
  [/terminate end event|终止结束事件/, 'endEventTerminate'],
];

const withPaletteNames = (hint: string) =>
  TERMS.reduce(
    (text, [pattern, kind]) =>
      text.replace(pattern, (term) => t('term', { term, name: kindName(kind) })),
    hint,
  );

function standInName(element: Moddle): string {
  const [source, target] = ['sourceRef', 'targetRef'].map((end) => childOf(element, end));
  if (is(element, 'SequenceFlow') && source && target)
    return `${labelOf(source)} → ${labelOf(target)}`;
  const [route] = is(element, 'FlowNode') ? childrenOf(element, 'incoming') : [];
  const step = childOf(route, 'sourceRef')?.name;
  return step ? t('after', { kind: kindOf(element), step }) : kindOf(element);
}

function inDesignersWords(editor: Editor, text: string, aboutId?: string | null): string {
  const name = (whole: string, arrow: string | undefined, id: string, place?: string) => {
    const element = editor.shapeOf(id)?.businessObject;
    const isId = element && !element.name && (id === aboutId || !!arrow || MADE_UP_ID.test(id));
    if (!isId) return whole;
    return `“${arrow ?? ''}${(arrow ?? place) ? kindOf(element) : standInName(element)}”`;
  };
  return withSettingNames(text).replace(QUOTED_AND_PLACED, name);
}

export function reworded(editor: Editor, finding: Finding): Finding {
  const { code, message, hint, elementId, fix } = finding;
  const choice = HINTS[code];
  const ownHint =
    fix && finding.import ? t('assumed', { fix: fix.title }) : choice && textIn(choice);
  return {
    ...finding,
    message: inDesignersWords(editor, message, elementId),
    hint: ownHint ?? (hint && withPaletteNames(inDesignersWords(editor, hint, elementId))),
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
    if (obstacle) obstacle.message = inDesignersWords(editor, obstacle.message, obstacle.elementId);
  }
  return outlooks;
}
