/** Tells bpmn-js of Backflow's attributes and elements. Other tools' namespaces get no descriptor
 * on purpose: bpmn-js keeps all of a namespace that it does not know, but drops an unknown element
 * of one that it does. */

export const BACKFLOW_NAMESPACE = 'urn:backflow:bpmn:1';

const attribute = (name: string) => ({ name, type: 'String', isAttr: true });

/** Changing an element's type keeps just the settings that the new type has too. */
const settings = (name: string, types: string[], names: string) => ({
  name,
  isAbstract: true,
  extends: types.map((type) => `bpmn:${type}`),
  properties: names.split(' ').map(attribute),
});

export const BACKFLOW_DESCRIPTOR = {
  name: 'Backflow',
  uri: BACKFLOW_NAMESPACE,
  prefix: 'bf',
  xml: { tagAlias: 'lowerCase' },
  types: [
    settings(
      'ProcessSettings',
      ['Process'],
      'timeZone number title afterApproval hiddenFromReaders starterDepartments category icon feel',
    ),
    settings('RejectDefaults', ['Process', 'UserTask'], 'rejectTo participants resume'),
    settings(
      'StepSettings',
      ['UserTask', 'StartEvent'],
      'rejectable form writes readonly hidden disable',
    ),
    settings('Rejecting', ['UserTask'], 'rejectTargets recheck onReject passCondition onFail'),
    settings('Approvers', ['UserTask', 'ManualTask'], 'approvers approverValue approverLevel'),
    settings('Copies', ['UserTask', 'ManualTask'], 'copyTo'),
    settings('Deciding', ['UserTask'], 'decides'),
    settings('Translated', ['Definitions'], 'translation'),
    settings('Unresolved', ['Process', 'FlowElement'], 'unresolved'),
    settings(
      'Policies',
      ['UserTask'],
      'onNobody fallback onSelf onRepeat onDuplicate passFirstTime',
    ),
    settings('Limits', ['UserTask'], 'timeLimit onTimeLimit workingTime'),
    settings('Fork', ['ParallelGateway', 'InclusiveGateway', 'Activity'], 'rejectScope'),
    settings('Barrier', ['Activity', 'Event'], 'barrier'),
    settings(
      'Service',
      ['ServiceTask', 'SendTask', 'ScriptTask', 'BusinessRuleTask', 'ThrowEvent'],
      'topic endpoint attempts body success',
    ),
    settings('ByTable', ['UserTask', 'BusinessRuleTask'], 'decision'),
    settings('ApproverColumn', ['UserTask'], 'decisionOutput'),
    settings('RuleResult', ['BusinessRuleTask'], 'result resultAs onNoRule'),
    settings('Correlation', ['Message', 'Event', 'ReceiveTask', 'SendTask'], 'correlateBy'),
    settings('Answer', ['Activity'], 'keepsAnswer'),
    settings('Outcome', ['EndEvent'], 'outcome'),
    {
      name: 'Form',
      superClass: ['Element'],
      properties: [
        attribute('id'),
        attribute('name'),
        { name: 'schema', type: 'String', isBody: true },
      ],
    },
    {
      name: 'Draw',
      superClass: ['Element'],
      properties: ['ledger', 'account', 'amount'].map(attribute),
    },
    {
      name: 'Decisions',
      superClass: ['Element'],
      properties: [{ name: 'xml', type: 'String', isBody: true }],
    },
    {
      name: 'Control',
      superClass: ['Element'],
      properties: 'id name when approvedBy covers different before'.split(' ').map(attribute),
    },
    ...['Input', 'Output'].map((name) => ({
      name,
      superClass: ['Element'],
      properties: [attribute('name'), attribute('value')],
    })),
    {
      name: 'Listener',
      superClass: ['Element'],
      properties: [attribute('event'), attribute('topic')],
    },
  ],
};
