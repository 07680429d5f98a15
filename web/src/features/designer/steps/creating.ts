/** New steps and branches, which are in no model yet. Each can be published as it is. */
import { childOf, is, type Moddle } from '../../../domain/diagram/bpmn';
import type { Item, Sequence } from '../../../domain/diagram/stepList';
import type { StepKind } from '../../../domain/steps/kinds';
import { defineTexts } from '../../../lib/i18n/texts';
import type { Editor } from '../../../modeling/editor';
import { recordOf } from '../../../modeling/record';

const t = defineTexts({
  approval: ['Approval', '审批'],
  fill: ['Fill in', '办理'],
  copy: ['Copy', '抄送'],
  conditions: ['Branches by condition', '条件分支'],
  parallel: ['Parallel branches', '并行分支'],
  wait: ['Wait', '等待'],
  automatic: ['Automatic step', '自动处理'],
});

export type NewKind = Exclude<StepKind, 'start' | 'end'>;

export const NEW_KINDS: NewKind[] = [
  'approval',
  'fill',
  'copy',
  'conditions',
  'parallel',
  'wait',
  'automatic',
];

export class Maker {
  private readonly names: Set<string | undefined>;

  constructor(
    private readonly editor: Editor,
    private readonly process: Moddle,
  ) {
    const shapes = editor.modeler.get('elementRegistry').getAll();
    this.names = new Set(shapes.map(({ businessObject }) => businessObject.name));
  }

  /** Findings and reject targets name a step, so two must not be called alike. */
  private freeName(wanted: string): string {
    const stem = wanted.replace(/ \d{1,2}$/, '');
    let name = wanted;
    for (let number = 2; this.names.has(name); number++) name = `${stem} ${number}`;
    this.names.add(name);
    return name;
  }

  private element(type: string, settings: object = {}) {
    return this.editor.modeler.get('bpmnFactory').create(`bpmn:${type}`, settings);
  }

  private step(kind: Parameters<typeof t>[0], type: string, settings: object): Item {
    return { node: this.element(type, { name: this.freeName(t(kind)), ...settings }) };
  }

  private personsStep(kind: 'approval' | 'fill', settings: object): Item {
    const form = recordOf(this.editor, this.process).parts[0]?.form.id;
    return this.step(kind, 'UserTask', { ...settings, ...(form && { form, writes: 'none' }) });
  }

  private wait(): Item {
    const item = this.step('wait', 'IntermediateCatchEvent', {});
    const timer = this.editor.create('bpmn:TimerEventDefinition', item.node);
    timer.set('timeDuration', this.editor.create('bpmn:FormalExpression', timer, { body: 'P1D' }));
    item.node.set('eventDefinitions', [timer]);
    return item;
  }

  branch(items = [this.item('approval')]): Sequence {
    return { head: this.element('SequenceFlow'), items };
  }

  item(kind: NewKind): Item {
    switch (kind) {
      case 'approval':
        return this.personsStep(kind, { approvers: 'manager' });
      case 'fill':
        return this.personsStep(kind, {
          approvers: 'initiator',
          rejectTo: 'none',
          disable: 'refuse',
        });
      case 'copy':
        return this.step(kind, 'ManualTask', { copyTo: '' });
      case 'wait':
        return this.wait();
      case 'automatic':
        return this.step(kind, 'ServiceTask', { topic: this.process.id });
      case 'parallel': {
        const node = this.step(kind, 'ParallelGateway', { rejectScope: 'both' }).node;
        return { node, branches: [this.branch(), this.branch()] };
      }
      case 'conditions': {
        const otherwise = this.branch([]);
        const node = this.step(kind, 'ExclusiveGateway', { default: otherwise.head }).node;
        return { node, branches: [this.branch(), otherwise] };
      }
    }
  }

  private copyOf(element: Moddle): Moddle {
    const copy = this.element(element.$descriptor.ns.localName);
    const { id } = copy;
    const own = element.$descriptor.properties
      .map(({ name }) => name)
      .filter((name) => name !== 'id');
    this.editor.modeler.get('moddleCopy').copyElement(element, copy, own);
    copy.id = id;
    if (element.name && !is(element, 'SequenceFlow', 'EndEvent'))
      copy.name = this.freeName(element.name);
    return copy;
  }

  copyOfBranch({ head, items }: Sequence): Sequence {
    return { head: this.copyOf(head), items: items.map((item) => this.copyOfItem(item)) };
  }

  copyOfItem({ node, branches, handler }: Item): Item {
    const copy = {
      node: this.copyOf(node),
      handler: handler && this.copyOf(handler),
      branches: branches?.map((b) => this.copyOfBranch(b)),
    };
    const otherwise = branches?.findIndex(({ head }) => head === childOf(node, 'default')) ?? -1;
    if (otherwise >= 0) copy.node.set('default', copy.branches?.[otherwise]?.head);
    return copy;
  }
}
