/** Finds where a file names people, groups, departments, lists and ledgers. One walk both reads and
 * replaces them, so whatever is offered for mapping is also mapped. */
import type { FormComponent, FormSchema } from '../../../lib/api/form';
import { parseJson, stringifyJson } from '../../../lib/api/json';
import { allComponents, bindingOf } from '../../../domain/forms/schema';
import { BACKFLOW_NAMESPACE } from '../../../modeling/descriptor';
import { isFeel } from '../../../modeling/formulaText';
import { idsIn } from '../../../modeling/attributes';
import { parseXml, partsOf, printXml } from '../../../modeling/xml';

export type Kind = 'user' | 'group' | 'department' | 'list' | 'ledger';

/** Returns the id that takes its place. */
type Visit = (kind: Kind, id: string) => string;

const BY_ATTRIBUTE = new Map<string, Kind>([
  ['assignee', 'user'],
  ['candidateUsers', 'user'],
  ['candidateStarterUsers', 'user'],
  ['fallback', 'user'],
  ['copyTo', 'user'],
  ['candidateGroups', 'group'],
  ['candidateStarterGroups', 'group'],
  ['starterDepartments', 'department'],
  ['ledger', 'ledger'],
]);

const APPLICANT: [string, Kind][] = [
  ['applicant().id', 'user'],
  ['applicant().manager', 'user'],
  ['applicant().groups', 'group'],
  ['applicant().department', 'department'],
  ['applicant().departments', 'department'],
];

const TEXT = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`;
const TEXTS = String.raw`(?:${TEXT})(?:\s*,\s*(?:${TEXT}))*`;
const OPERAND = String.raw`applicant\(\)\.\w+|[\p{L}_][\p{L}\p{N}_.]*`;
const SIGN = String.raw`\s*(?:==?|!=|\bin\b)\s*[([]?\s*`;

/** The last choice passes over a text that is compared with nothing. */
const COMPARISON = new RegExp(
  [
    String.raw`\b(lookup|balance)\(\s*(?:\w+:\s*)?(?:${TEXT})`,
    String.raw`list contains\(\s*(${OPERAND})\s*,\s*(?:${TEXT})`,
    `(${OPERAND})${SIGN}(?:${TEXTS})`,
    `(?:${TEXT})${SIGN}(${OPERAND})`,
    TEXT,
  ].join('|'),
  'gu',
);

/** Texts among the results of a formula, and not those that it tests or passes to a function. */
const RESULT = new RegExp(
  String.raw`(?<=(?:^=?|\$\{|\bthen|\belse|[?:[])\s*)(?<!(?:\bin\s*\[|\(\s*\w+:)\s*)(?:${TEXTS})`,
  'gu',
);

const setting = (element: Element, name: string) =>
  element.getAttributeNS(BACKFLOW_NAMESPACE, name) ?? '';

function approversKind(step: Element): Kind | undefined {
  const rule = setting(step, 'approvers').toLowerCase() || 'people';
  if (rule.startsWith('department')) return 'department';
  if (rule === 'group') return 'group';
  return rule === 'people' ? 'user' : undefined;
}

function pickedKind({ properties }: FormComponent): Kind | undefined {
  if (properties?.picker === 'department') return 'department';
  return properties?.picker === 'person' ? 'user' : undefined;
}

function setText(node: Node, text: string) {
  if (node.textContent !== text) node.textContent = text;
}

class Walk {
  /** What each operand that holds ids holds. */
  private readonly operands = new Map(APPLICANT);

  constructor(
    private readonly process: Element,
    private readonly visit: Visit,
  ) {}

  private all(name: string, namespace = BACKFLOW_NAMESPACE) {
    return [...this.process.getElementsByTagNameNS(namespace, name)];
  }

  private ids(text: string, kind: Kind) {
    return text.replace(/[^\s,](?:[^,]*[^\s,])?/g, (id) => this.visit(kind, id));
  }

  private quoted(text: string, kind: Kind) {
    return text.replace(new RegExp(TEXT, 'g'), (whole) => {
      const quote = whole.charAt(0);
      const before = whole.slice(1, -1).replace(/\\(.)/g, '$1');
      const after = this.ids(before, kind);
      if (after === before) return whole;
      return quote + after.replaceAll('\\', '\\\\').replaceAll(quote, `\\${quote}`) + quote;
    });
  }

  /** `gives` is what its result names. */
  private formula(text: string, gives?: Kind) {
    const compared = text.replace(
      COMPARISON,
      (whole, call?: string, list?: string, left?: string, right?: string) => {
        if (call) return this.quoted(whole, call === 'lookup' ? 'list' : 'ledger');
        const kind = this.operands.get((list ?? left ?? right ?? '').replace(/^this\./, ''));
        return kind ? this.quoted(whole, kind) : whole;
      },
    );
    return gives ? compared.replace(RESULT, (whole) => this.quoted(whole, gives)) : compared;
  }

  private value(text: string, kind?: Kind) {
    if (isFeel(text) || /[$#]\{/.test(text)) return this.formula(text, kind);
    return kind ? this.ids(text, kind) : text;
  }

  private member(value: unknown, kind?: Kind): unknown {
    if (typeof value === 'string') return this.value(value, kind);
    if (Array.isArray(value)) return value.map((item) => this.member(item, kind));
    if (!value || Object.getPrototypeOf(value) !== Object.prototype) return value;
    const kinds = new Map([
      ['list', 'list' as const],
      ['defaultValue', pickedKind(value as FormComponent)],
    ]);
    return Object.fromEntries(
      Object.entries(value).map(([name, each]) => [name, this.member(each, kinds.get(name))]),
    );
  }

  private forms() {
    const forms = this.all('form').map((holder) => ({
      holder,
      schema: parseJson(holder.textContent),
    }));
    for (const field of forms.flatMap(({ schema }) => allComponents(schema as FormSchema))) {
      const kind = pickedKind(field);
      if (kind) this.operands.set(bindingOf(field) ?? '', kind);
    }
    for (const { holder, schema } of forms) {
      const after = stringifyJson(this.member(schema));
      if (after !== stringifyJson(schema)) holder.textContent = after;
    }
  }

  private table(table: Element) {
    const textIn = (cell?: Element) => partsOf(cell, 'text')[0];
    const inputs = partsOf(table, 'input').map((input) =>
      this.operands.get(textIn(partsOf(input, 'inputExpression')[0])?.textContent.trim() ?? ''),
    );
    const outputs = partsOf(table, 'output').map((output, index) => {
      const step = this.all('userTask', '*').find((task) => {
        const named = setting(task, 'decisionOutput');
        const isIt = named ? named === output.getAttribute('name') : index === 0;
        return isIt && setting(task, 'decision') === table.parentElement?.id;
      });
      return step && approversKind(step);
    });
    for (const rule of partsOf(table, 'rule'))
      for (const [index, cell] of partsOf(rule, 'inputEntry').entries()) {
        const [text, kind] = [textIn(cell), inputs[index]];
        if (text && kind) setText(text, this.quoted(text.textContent, kind));
      }
    return new Map(
      partsOf(table, 'rule').flatMap((rule) =>
        partsOf(rule, 'outputEntry').map((cell, index) => [textIn(cell), outputs[index]] as const),
      ),
    );
  }

  private decisions(holder: Element) {
    const root = parseXml(holder.textContent).documentElement;
    const before = printXml(root);
    const tables = [...root.getElementsByTagNameNS('*', 'decisionTable')];
    const results = new Map(tables.flatMap((table) => [...this.table(table)]));
    for (const text of root.getElementsByTagNameNS('*', 'text'))
      setText(text, this.formula(text.textContent.trim(), results.get(text)));
    if (printXml(root) !== before) holder.textContent = printXml(root);
  }

  private attributes(element: Element) {
    for (const attribute of element.attributes) {
      const { localName, value } = attribute;
      const isFixedList = localName === 'collection' && /['"]/.test(value);
      let kind = isFixedList ? 'user' : BY_ATTRIBUTE.get(localName);
      if (localName === 'approverValue') kind = approversKind(element);
      if (isFixedList && element.parentElement?.localName !== 'userTask') kind = undefined;
      const text = localName === 'fallback' ? idsIn('bf:fallback', value).join() : value;
      setText(attribute, this.value(text, kind));
    }
  }

  run() {
    this.forms();
    for (const holder of this.all('decisions')) this.decisions(holder);
    for (const element of [this.process, ...this.all('*', '*')]) {
      this.attributes(element);
      if (
        /^(conditionExpression|completionCondition|loopCondition|condition)$/.test(
          element.localName,
        )
      )
        setText(element, this.formula(element.textContent));
    }
  }
}

export function withMentions(xml: string, visit: Visit): string {
  const root = parseXml(xml).documentElement;
  for (const process of partsOf(root, 'process')) new Walk(process, visit).run();
  return printXml(root);
}

export function mentionsIn(xml: string): (kind: Kind) => string[] {
  const found = new Map<Kind, Set<string>>();
  withMentions(xml, (kind, id) => {
    found.set(kind, (found.get(kind) ?? new Set<string>()).add(id));
    return id;
  });
  return (kind) => [...(found.get(kind) ?? [])];
}
