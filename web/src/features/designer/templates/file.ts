/** Writes a template as a BPMN file with no diagram, in one language and for one company's people. */
import type { Language } from '../../../lib/i18n/language';
import { BACKFLOW_NAMESPACE } from '../../../modeling/descriptor';
import { escaped } from '../../../modeling/xml';
import {
  say,
  stepsIn,
  Words,
  type Approval,
  type Cast,
  type GroupCast,
  type Role,
  type Step,
  type Table,
  type Template,
} from './template';

type Attributes = Record<string, string | Words | undefined>;

const FORM = 'request';

class Writer {
  private readonly elements: string[] = [];

  constructor(
    private readonly template: Template,
    private readonly language: Language,
    private readonly cast: Cast,
    private readonly groups: GroupCast,
  ) {}

  private said(text: string | Words) {
    return text instanceof Words ? text.in(this.language) : text;
  }

  private tag(name: string, attributes: Attributes, ...content: string[]) {
    const written = Object.entries(attributes).map(([key, value]) =>
      value === undefined ? '' : ` ${key}="${escaped(this.said(value))}"`,
    );
    return `<${name}${written.join('')}>${content.join('\n')}</${name}>`;
  }

  private add(name: string, attributes: Attributes, ...content: string[]) {
    this.elements.push(this.tag(name, attributes, ...content));
  }

  private people(role: Role) {
    return this.cast[role]?.join(',');
  }

  private group(role: Role): Attributes | undefined {
    const ids = this.groups[role];
    return ids && { 'bf:approvers': 'group', 'bf:approverValue': ids.join(',') };
  }

  private approvers({ id, by }: Approval): Attributes {
    if (typeof by === 'object') return { 'bf:decision': `${id}Table` };
    if (by !== 'manager')
      return this.group(by) ?? { 'bf:approvers': 'people', 'bf:approverValue': this.people(by) };
    const fallback = this.people(this.template.standIn);
    return { 'bf:approvers': 'manager', 'bf:onNobody': 'people', 'bf:fallback': fallback };
  }

  private flow(sourceRef: string, targetRef: string, condition?: string, name?: Words) {
    const test =
      condition &&
      this.tag('conditionExpression', { 'xsi:type': 'tFormalExpression' }, escaped(condition));
    this.add(
      'sequenceFlow',
      { id: `${sourceRef}-${targetRef}`, sourceRef, targetRef, name },
      test ?? '',
    );
  }

  /** Returns the id of the node by which a request leaves it. */
  private step(step: Step): string {
    const { id, name } = step;
    const join = `${id}Join`;
    switch (step.kind) {
      case 'approval': {
        const access = { 'bf:form': FORM, 'bf:writes': step.fills?.join(' ') ?? 'none' };
        this.add('userTask', { id, name, ...this.approvers(step), ...access });
        return id;
      }
      case 'copy':
        this.add('manualTask', {
          id,
          name,
          'bf:copyTo': this.people(step.by) ?? '',
          ...this.group(step.by),
        });
        return id;
      case 'when':
        this.add('exclusiveGateway', { id, name, default: `${id}-${join}` });
        this.flow(this.sequence(id, step.steps, step.condition), join);
        this.flow(id, join, undefined, say('No', '否'));
        this.add('exclusiveGateway', { id: join });
        return join;
      case 'together':
        this.add('parallelGateway', { id, name, 'bf:rejectScope': 'both' });
        for (const branch of step.steps) this.flow(this.sequence(id, [branch]), join);
        this.add('parallelGateway', { id: join });
        return join;
    }
  }

  private sequence(from: string, steps: Step[], condition?: string): string {
    return steps.reduce((last, step) => {
      if (last === from && condition) this.flow(last, step.id, condition, say('Yes', '是'));
      else this.flow(last, step.id);
      return this.step(step);
    }, from);
  }

  private table(id: string, { name, field, label, rows }: Table) {
    const cell = (kind: string, text: string, attributes = {}) =>
      this.tag(kind, attributes, this.tag('text', {}, escaped(text)));
    const quoted = (values: string[] = []) => values.map((each) => JSON.stringify(each)).join(', ');
    const table = this.tag(
      'decisionTable',
      {},
      this.tag('input', { label }, cell('inputExpression', field, { typeRef: 'string' })),
      this.tag('output', { name: 'approvers', label: say('Approvers', '审批人'), typeRef: 'Any' }),
      ...rows.map(([values, role]) =>
        this.tag(
          'rule',
          {},
          cell('inputEntry', quoted(values)),
          cell('outputEntry', `[${quoted(this.cast[role])}]`),
        ),
      ),
    );
    const root = {
      xmlns: 'https://www.omg.org/spec/DMN/20191111/MODEL/',
      namespace: 'urn:backflow:decisions',
      id: `${id}_file`,
      name,
    };
    const file = this.tag('definitions', root, this.tag('decision', { id, name }, table));
    return this.tag('bf:decisions', {}, escaped(file));
  }

  private extensions(approvals: Approval[]): string[] {
    const { fields, checks, controls, draw } = this.template;
    const schema = JSON.stringify(
      { type: 'default', id: FORM, components: fields, checks },
      (_key, value: unknown) => (value instanceof Words ? this.said(value) : value),
    );
    return [
      this.tag('bf:form', { id: FORM, name: say('Request form', '申请表') }, escaped(schema)),
      ...approvals.flatMap(({ id, by }) =>
        typeof by === 'object' ? this.table(`${id}Table`, by) : [],
      ),
      ...controls.map((control) => this.tag('bf:control', { ...control })),
      ...(draw ? [this.tag('bf:draw', { ...draw, name: undefined })] : []),
    ];
  }

  file(key: string): string {
    const { name, description, category, icon, title, prefix, steps } = this.template;
    const approvals = stepsIn(steps).filter((step) => step.kind === 'approval');
    this.add('startEvent', {
      id: 'start',
      name: say('Submit', '提交申请'),
      'bf:form': FORM,
      'bf:readonly': approvals.flatMap(({ fills = [] }) => fills).join(' ') || undefined,
    });
    this.flow(this.sequence('start', steps), 'end');
    this.add('endEvent', { id: 'end', name: say('Approved', '审批通过') });
    const process = this.tag(
      'process',
      {
        id: key,
        name,
        isExecutable: 'true',
        'bf:category': category,
        'bf:icon': icon,
        'bf:title': title,
        'bf:number': `${this.said(prefix)}-{yyyy}-{0000}`,
        'bf:rejectTo': 'previous initiator',
        'bf:afterApproval': this.template.isFinal ? 'none' : undefined,
      },
      this.tag('documentation', {}, escaped(this.said(description))),
      this.tag('extensionElements', {}, ...this.extensions(approvals)),
      ...this.elements,
    );
    const root = {
      xmlns: 'http://www.omg.org/spec/BPMN/20100524/MODEL',
      'xmlns:xsi': 'http://www.w3.org/2001/XMLSchema-instance',
      'xmlns:bf': BACKFLOW_NAMESPACE,
      id: 'Definitions_1',
      targetNamespace: 'urn:backflow:models',
    };
    return `<?xml version="1.0" encoding="UTF-8"?>\n${this.tag('definitions', root, process)}\n`;
  }
}

export const templateXml = (
  template: Template,
  key: string,
  language: Language,
  cast: Cast,
  groups: GroupCast = {},
) => new Writer(template, language, cast, groups).file(key);
