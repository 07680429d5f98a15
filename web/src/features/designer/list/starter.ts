/** The files that a new draft begins as. The designer lays them out when it opens them. */
import { defineTexts } from '../../../lib/i18n/texts';
import { BACKFLOW_NAMESPACE } from '../../../modeling/descriptor';
import { escaped } from '../../../modeling/xml';

const t = defineTexts({
  submit: ['Submit', '提交申请'],
  manager: ['Manager approves', '上级审批'],
  end: ['Approved', '审批通过'],
  form: ['Request form', '申请表'],
  reason: ['Reason', '申请事由'],
});

export type Starter = 'approval' | 'blank';

function approval(): string {
  const reason = {
    type: 'textarea',
    id: 'reason',
    key: 'reason',
    label: t('reason'),
    validate: { required: true },
  };
  const schema = JSON.stringify({ type: 'default', id: 'request', components: [reason] });
  return `<extensionElements>
      <bf:form id="request" name="${t('form')}">${escaped(schema)}</bf:form>
    </extensionElements>
    <startEvent id="Start_1" name="${t('submit')}" bf:form="request" />
    <userTask id="Approval_1" name="${t('manager')}" bf:approvers="manager" bf:form="request" bf:writes="none" />
    <endEvent id="End_1" name="${t('end')}" />
    <sequenceFlow id="Flow_1" sourceRef="Start_1" targetRef="Approval_1" />
    <sequenceFlow id="Flow_2" sourceRef="Approval_1" targetRef="End_1" />`;
}

export function starterXml(
  starter: Starter,
  key: string,
  name: string,
  timeZone?: string | null,
): string {
  const zone = timeZone ? ` bf:timeZone="${escaped(timeZone)}"` : '';
  return `<?xml version="1.0" encoding="UTF-8"?>
<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:bf="${BACKFLOW_NAMESPACE}"
    id="Definitions_1" targetNamespace="urn:backflow:models">
  <process id="${escaped(key)}" name="${escaped(name)}" isExecutable="true"${zone}>
    ${starter === 'blank' ? `<startEvent id="Start_1" name="${t('submit')}" />` : approval()}
  </process>
</definitions>
`;
}
