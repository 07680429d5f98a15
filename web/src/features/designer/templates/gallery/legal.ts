import {
  choice,
  date,
  files,
  flag,
  hiddenIf,
  money,
  number,
  OPTIONAL,
  paragraph,
  period,
  pick,
  row,
  text,
  TOTAL,
} from '../fields';
import { approval, say, together, when, type Template } from '../template';
import { CHIEF, FINANCE_HEAD, LEGAL, MANAGER } from './common';

const IS_MAJOR = '=amount > 100000 or guarantee = true';

export const contract: Template = {
  key: 'contract',
  name: say('Contract', '合同审批'),
  description: say(
    'Legal and finance review it side by side. Over 100,000, or a guarantee, goes to the general manager.',
    '法务与财务并行审核。超过 10 万元或含担保条款需总经理审批。',
  ),
  category: LEGAL,
  icon: 'contract',
  title: say('{subject}, with {party}', '{subject}（{party}）'),
  prefix: say('CT', 'HT'),
  fields: [
    ...row(
      text('subject', say('Name of the contract', '合同名称')),
      text('party', say('Other party', '对方单位')),
    ),
    ...row(
      choice('kind', say('Kind', '合同类型'), {
        sale: say('Sale', '销售'),
        purchase: say('Purchase', '采购'),
        service: say('Services', '服务'),
        lease: say('Lease', '租赁'),
        secrecy: say('Non-disclosure', '保密协议'),
        other: say('Other', '其他'),
      }),
      money('amount', say('Value', '合同金额'), { ...TOTAL, validate: { min: 0 } }),
    ),
    period('term', say('Term', '合同期限'), { count: 'days', ...OPTIONAL }),
    flag(
      'guarantee',
      say('We give a guarantee, or accept unlimited liability', '我方提供担保或承担无限责任'),
    ),
    paragraph('terms', say('Main terms, and how it is paid', '主要条款及付款方式')),
    files('document', say('The text to be signed', '合同文本')),
    files(
      'signed',
      say('Signed copy, from the keeper of the seals', '签署版扫描件（印章保管人上传）'),
    ),
  ],
  steps: [
    MANAGER,
    together(
      'reviews',
      say('Reviews', '并行审核'),
      approval('legal', say('Legal reviews', '法务审核'), 'legal'),
      FINANCE_HEAD,
    ),
    when('major', say('Over 100,000, or a guarantee?', '超过 10 万元或含担保？'), IS_MAJOR, CHIEF),
    approval('sign', say('Seal and file', '用印归档'), 'keeper', ['signed']),
  ],
  standIn: 'chief',
  controls: [
    {
      id: 'reviewed',
      name: say('Legal approves the very text that is signed', '签署的文本须经法务批准'),
      approvedBy: 'legal',
      covers: 'document party amount',
      before: 'sign',
    },
    {
      id: 'majorContract',
      name: say(
        'The general manager approves more than 100,000, and guarantees',
        '超过 10 万元或含担保须经总经理批准',
      ),
      when: IS_MAJOR,
      approvedBy: 'chief',
      covers: 'document party amount guarantee',
      before: 'sign',
    },
    {
      id: 'twoPeople',
      name: say('Two people review it', '法务与财务审核不得为同一人'),
      different: 'legal financeHead',
      before: 'sign',
    },
  ],
};

const SEAL = say('Seal', '印章');
const IS_RISKY = '=takenOut = true or stamp = "representative"';

export const seal: Template = {
  key: 'seal',
  name: say('Company seal', '用印申请'),
  description: say(
    'Have a document sealed. Taking a seal out, or the legal representative’s seal, goes to the general manager.',
    '申请在文件上盖章。印章外带或使用法人章需总经理审批。',
  ),
  category: LEGAL,
  icon: 'seal',
  isFinal: true,
  title: say('{stamp}: {subject}', '{stamp}：{subject}'),
  prefix: say('SL', 'YY'),
  fields: [
    ...row(
      text('subject', say('Name of the document', '文件名称')),
      text('recipient', say('Who gets it', '文件接收方')),
    ),
    ...row(
      choice('stamp', SEAL, {
        company: say('Company seal', '公章'),
        contract: say('Contract seal', '合同专用章'),
        finance: say('Finance seal', '财务专用章'),
        representative: say('Legal representative’s seal', '法人章'),
      }),
      number('copies', say('Copies', '份数'), { defaultValue: 1 }),
    ),
    ...hiddenIf(
      '=stamp != "contract"',
      pick('contractRequest', say('Approved contract', '关联合同审批'), {
        request: 'contract',
        ...OPTIONAL,
      }),
    ),
    flag('takenOut', say('The seal leaves the office', '印章需要外带')),
    ...hiddenIf('=takenOut != true', date('backOn', say('Back on', '归还日期'))),
    paragraph('reason', say('Reason', '用印事由')),
    files('document', say('The document', '用印文件')),
  ],
  steps: [
    MANAGER,
    approval('review', say('The seal’s owner reviews', '印章主管审核'), {
      name: say('Who answers for each seal', '印章主管'),
      field: 'stamp',
      label: SEAL,
      rows: [
        [['company', 'contract', 'representative'], 'legal'],
        [['finance'], 'financeHead'],
      ],
    }),
    when('risky', say('Taken out, or the representative’s?', '外带或法人章？'), IS_RISKY, CHIEF),
    approval('apply', say('Keeper applies the seal', '保管人盖章'), 'keeper'),
  ],
  standIn: 'chief',
  controls: [
    {
      id: 'reviewed',
      name: say('Only the document that was reviewed is sealed', '只能在审核过的文件上盖章'),
      approvedBy: 'review',
      covers: 'document stamp copies',
      before: 'apply',
    },
    {
      id: 'riskyUse',
      name: say(
        'The general manager approves taking a seal out, and the representative’s seal',
        '印章外带或使用法人章须经总经理批准',
      ),
      when: IS_RISKY,
      approvedBy: 'chief',
      covers: 'document stamp takenOut',
      before: 'apply',
    },
  ],
};
