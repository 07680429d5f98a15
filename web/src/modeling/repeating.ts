/** Standard loops, the lists that a repeated step collects, and a step's inputs and outputs. */
import { childOf, is, textOf, type Moddle } from '../domain/diagram/bpmn';
import { createVendorElement, expressionIn, vendorElements } from './attributes';
import type { Editor } from './editor';
import { isFeel } from './formulaText';
import { loopOf } from './signing';

export function standardLoopOf(activity: Moddle): Moddle | undefined {
  const loop = childOf(activity, 'loopCharacteristics');
  return is(loop, 'StandardLoopCharacteristics') ? loop : undefined;
}

export interface Member {
  source: string;
  target: string;
}

export interface Gathering {
  target: string;
  /** The entry itself. Without it, the entry is an object of the members. */
  value: string;
  members: Member[];
}

export const gatheringsIn = (editor: Editor, loop?: Moddle): Moddle[] =>
  loop ? vendorElements(editor, loop, 'variableAggregation') : [];

export function readGathering(element: Moddle): Gathering {
  const { $children = [] } = element as Moddle & { $children?: Moddle[] };
  return {
    target: textOf(element, 'target'),
    value: textOf(element, 'bf:value'),
    members: $children.map((member) => ({
      source: textOf(member, 'source') || textOf(member, 'sourceExpression'),
      target: textOf(member, 'target'),
    })),
  };
}

const isExpression = (text: string) => /^=|[$#]{/.test(text);

export function createGathering(editor: Editor, { target, value, members }: Gathering): Moddle {
  return createVendorElement(editor, 'variableAggregation', {
    target,
    ...(value && { 'bf:value': value }),
    $children: members.map((member) =>
      createVendorElement(editor, 'variable', {
        [isExpression(member.source) ? 'sourceExpression' : 'source']: member.source,
        ...(member.target && { target: member.target }),
      }),
    ),
  });
}

export const PARAMETER_TYPES = { 'bf:input': 'bf:Input', 'bf:output': 'bf:Output' };

export const parametersOf = (editor: Editor, step: Moddle, name: keyof typeof PARAMETER_TYPES) =>
  editor.extensionsOf(step).filter((each) => each.$type === PARAMETER_TYPES[name]);

/** The variables that a step sets in the request as it finishes. */
export const resultsOf = (editor: Editor, step: Moddle) => [
  ...parametersOf(editor, step, 'bf:output').map((each) => textOf(each, 'name')),
  ...gatheringsIn(editor, loopOf(step)).map((each) => textOf(each, 'target')),
];

/** After a field has been renamed. */
export function followInRepeating(editor: Editor, step: Moddle, follow: (text: string) => string) {
  const inFormula = (text: string) => (isFeel(text) ? follow(text) : text);
  const standard = standardLoopOf(step);
  if (standard)
    editor.setExpression(
      standard,
      'loopCondition',
      inFormula(expressionIn(standard, 'loopCondition')),
    );
  for (const name of ['bf:input', 'bf:output'] as const)
    for (const each of parametersOf(editor, step, name))
      editor.set(each, {
        name: follow(textOf(each, 'name')),
        value: inFormula(textOf(each, 'value')),
      });
  const loop = loopOf(step);
  for (const element of gatheringsIn(editor, loop)) {
    const before = readGathering(element);
    const after: Gathering = {
      target: follow(before.target),
      value: inFormula(before.value),
      members: before.members.map(({ source, target }) => {
        const renamed = isExpression(source) ? inFormula(source) : follow(source);
        // Whatever reads the list knows the member by its old name.
        return { source: renamed, target: renamed === source ? target : target || source };
      }),
    };
    if (loop && JSON.stringify(after) !== JSON.stringify(before))
      editor.swapExtension(loop, element, createGathering(editor, after));
  }
}
