/** What the two files of a comparison call their steps and fields. */
import { withoutExpressions } from '../../../lib/i18n/format';
import { entriesOf } from '../../../modeling/access';
import { BACKFLOW_NAMESPACE } from '../../../modeling/descriptor';
import { kindName } from '../../../modeling/kinds';
import { recordIn } from '../../../modeling/record';
import { operandsOf } from '../../../modeling/variables';
import { parseXml } from '../../../modeling/xml';

export type File = ReturnType<typeof readFile>;

export function readFile(xml: string) {
  const document = parseXml(xml);
  const byId = new Map([...document.querySelectorAll('[id]')].map((each) => [each.id, each]));
  const forms = [...document.getElementsByTagNameNS(BACKFLOW_NAMESPACE, 'form')];
  const record = recordIn(forms.map((form) => form.textContent));
  const entries = entriesOf(record);

  const isUndoEvent = (element?: Element) =>
    element?.localName === 'boundaryEvent' && !!element.querySelector('compensateEventDefinition');
  const undoings = [...document.querySelectorAll('association')].flatMap((link) => {
    const event = byId.get(link.getAttribute('sourceRef') ?? '');
    const [step, handler] = [event?.getAttribute('attachedToRef'), link.getAttribute('targetRef')];
    return event && isUndoEvent(event) && step && handler
      ? { step, handler, parts: [event.id, link.id] }
      : [];
  });

  function ownName(id: string | null): string {
    const element = byId.get(id ?? '');
    const host = isUndoEvent(element)
      ? byId.get(element?.getAttribute('attachedToRef') ?? '')
      : null;
    if (host && !isUndoEvent(host)) return ownName(host.id);
    const name = element?.getAttribute('name')?.trim() ?? '';
    return withoutExpressions(name) || (element ? kindName(element.localName) : (id ?? ''));
  }
  const attribute = (id: string, name: string) => byId.get(id)?.getAttribute(name) ?? '';
  const setting = (id: string, name: string) =>
    byId.get(id)?.getAttributeNS(BACKFLOW_NAMESPACE, name) ?? '';
  const expression = (id: string, name: string) =>
    byId.get(id)?.getElementsByTagNameNS('*', name)[0]?.textContent.trim() ?? '';
  const endsOf = (id: string) => [attribute(id, 'sourceRef'), attribute(id, 'targetRef')];
  const sources = [...document.querySelectorAll('sequenceFlow')].map((route) =>
    route.getAttribute('sourceRef'),
  );
  const isFork = (id: string) => sources.indexOf(id) !== sources.lastIndexOf(id);
  return {
    operands: operandsOf(record),
    endsOf,
    isFork,
    /** A gateway that only leads on, and has no name. */
    isBareJoin: (id: string) =>
      !!byId.get(id)?.localName.endsWith('Gateway') && !isFork(id) && !attribute(id, 'name'),
    undoings,
    /** A route is known by its two ends. */
    nameOf: (id: string) => (endsOf(id)[0] ? endsOf(id).map(ownName).join(' → ') : ownName(id)),
    decisionName: (id: string) =>
      [...document.getElementsByTagNameNS(BACKFLOW_NAMESPACE, 'decisions')]
        .map(({ textContent }) => parseXml(textContent).getElementById(id)?.getAttribute('name'))
        .find(Boolean) ?? id,
    fieldName: (name: string) => entries.find((each) => each.name === name)?.label ?? name,
    conditionOf: (id: string) => (endsOf(id)[0] ? expression(id, 'conditionExpression') : ''),
    /** Of a step: where the ids in its `bf:approverValue` come from. */
    ruleOf: (id: string) => setting(id, 'approvers'),
    quorumTextOf: (id: string) => ({
      completion: expression(id, 'completionCondition'),
      pass: setting(id, 'passCondition'),
      isVote: setting(id, 'onReject') === 'vote',
    }),
  };
}
