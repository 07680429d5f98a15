import {
  choice,
  date,
  department,
  files,
  formula,
  hiddenIf,
  lines,
  money,
  number,
  OPTIONAL,
  pick,
  row,
  sum,
  text,
  total,
  TOTAL,
} from '../fields';
import { approval, say, when, type Control, type Template } from '../template';
import { ACCOUNTS, CHIEF, FINANCE, FINANCE_HEAD, MANAGER, SUPPLIERS } from './common';

const CHARGED_TO = department('department', say('Charged to', '费用部门'));
const PAY = approval('pay', say('Cashier pays', '出纳付款'), 'cashier', ['transfer']);
const TRANSFER = text(
  'transfer',
  say('Bank reference, from the cashier', '付款流水号（出纳填写）'),
);

const CHECKER_DOES_NOT_PAY: Control = {
  id: 'twoPeople',
  name: say('Whoever checks does not pay', '审核与付款不得为同一人'),
  different: 'accounts pay',
};

export const expense: Template = {
  key: 'expense',
  name: say('Expense claim', '费用报销'),
  description: say(
    'Get back what you paid. Each invoice counts once, and over 5,000 goes to the head of finance.',
    '报销垫付的费用，每张发票只能报销一次。超过 5,000 元需财务负责人审批。',
  ),
  category: FINANCE,
  icon: 'receipt',
  isFinal: true,
  title: say('{applicant().name}: {purpose}', '{applicant().name}报销：{purpose}'),
  prefix: say('EX', 'BX'),
  fields: [
    ...row(text('purpose', say('Purpose', '报销事由')), CHARGED_TO),
    pick('trip', say('Approved trip', '关联出差申请'), { request: 'travel', ...OPTIONAL }),
    lines(
      say('Expenses', '费用明细'),
      date('day', say('Date', '发生日期'), { validate: { max: '=today()' } }),
      choice('kind', say('Kind', '费用类型'), {
        transport: say('Transport', '交通'),
        hotel: say('Hotel', '住宿'),
        meals: say('Meals', '餐饮'),
        guests: say('Entertaining', '业务招待'),
        supplies: say('Supplies', '办公用品'),
        other: say('Other', '其他'),
      }),
      text('invoice', say('Invoice number', '发票号码'), { unique: true }),
      money('amount', say('Amount', '金额')),
    ),
    total(),
    files('receipts', say('Invoices and receipts', '发票及凭证')),
    TRANSFER,
  ],
  steps: [
    MANAGER,
    ACCOUNTS,
    when('large', say('Over 5,000?', '超过 5,000 元？'), '=total > 5000', FINANCE_HEAD),
    PAY,
  ],
  standIn: 'financeHead',
  controls: [
    {
      id: 'checked',
      name: say('Accounts check each claim before it is paid', '付款前须经会计审核'),
      approvedBy: 'accounts',
      covers: 'total',
      before: 'pay',
    },
    {
      id: 'largeClaim',
      name: say('The head of finance approves more than 5,000', '超过 5,000 元须经财务负责人批准'),
      when: '=total > 5000',
      approvedBy: 'financeHead',
      before: 'pay',
    },
    CHECKER_DOES_NOT_PAY,
  ],
};

const GOODS = say('What is bought', '采购类别');

export const purchase: Template = {
  key: 'purchase',
  name: say('Purchase', '采购申请'),
  description: say(
    'Goods or services. Over 10,000 needs quotes and the head of finance, and over 50,000 the general manager.',
    '采购物品或服务。超过 1 万元需比价并由财务负责人审批，超过 5 万元需总经理审批。',
  ),
  category: FINANCE,
  icon: 'cart',
  title: say('Purchase: {purpose}', '采购：{purpose}'),
  prefix: say('PR', 'CG'),
  fields: [
    ...row(text('purpose', say('Purpose', '采购事由')), CHARGED_TO),
    ...row(
      choice('kind', GOODS, {
        hardware: say('Computers and devices', '电脑及电子设备'),
        software: say('Software', '软件'),
        supplies: say('Office supplies and furniture', '办公用品及家具'),
        services: say('Services', '服务'),
        other: say('Other', '其他'),
      }),
      date('neededBy', say('Needed by', '期望交付日期')),
    ),
    lines(
      say('Items', '采购明细'),
      text('article', say('Item and model', '名称及规格')),
      number('quantity', say('Quantity', '数量'), { defaultValue: 1 }),
      money('price', say('Unit price', '单价')),
      sum('amount', say('Amount', '金额'), '=this.quantity * this.price'),
    ),
    total(),
    pick('supplier', say('Suggested supplier', '建议供应商'), { list: SUPPLIERS.id, ...OPTIONAL }),
    files('quotes', say('Quotes', '报价单'), { validate: { required: '=total > 10000' } }),
    text('orderNumber', say('Order number, from the buyer', '订单号（采购员填写）')),
  ],
  steps: [
    MANAGER,
    approval('review', say('Specialist reviews', '归口部门审核'), {
      name: say('Who reviews what', '归口审核人'),
      field: 'kind',
      label: GOODS,
      rows: [
        [['hardware', 'software'], 'it'],
        [['supplies', 'services', 'other'], 'office'],
      ],
    }),
    when('large', say('Over 10,000?', '超过 1 万元？'), '=total > 10000', FINANCE_HEAD),
    when('veryLarge', say('Over 50,000?', '超过 5 万元？'), '=total > 50000', CHIEF),
    approval('order', say('Buyer orders', '采购员下单'), 'buyer', ['orderNumber']),
  ],
  standIn: 'chief',
  controls: [
    {
      id: 'largePurchase',
      name: say('The head of finance approves more than 10,000', '超过 1 万元须经财务负责人批准'),
      when: '=total > 10000',
      approvedBy: 'financeHead',
      covers: 'total supplier',
      before: 'order',
    },
    {
      id: 'veryLargePurchase',
      name: say('The general manager approves more than 50,000', '超过 5 万元须经总经理批准'),
      when: '=total > 50000',
      approvedBy: 'chief',
      covers: 'total supplier',
      before: 'order',
    },
    {
      id: 'twoPeople',
      name: say('Whoever approves the money does not order', '批准资金与下单不得为同一人'),
      different: 'financeHead order',
    },
  ],
  lists: [SUPPLIERS],
  upkeep: say('Enter or import your suppliers under Lists.', '请在“数据列表”中录入或导入供应商。'),
};

const IS_UNUSUAL = '=payeeKind = "other" or amount > 10000';
const AS_TEXT = { resultType: 'text' };

export const payment: Template = {
  key: 'payment',
  name: say('Payment', '付款申请'),
  description: say(
    'Pay an invoice. An unlisted payee or over 10,000 goes to the head of finance, and over 100,000 to the general manager.',
    '对外付款。收款方不在供应商名录或超过 1 万元需财务负责人审批，超过 10 万元需总经理审批。',
  ),
  category: FINANCE,
  icon: 'money',
  isFinal: true,
  title: say('Payment: {purpose}', '付款：{purpose}'),
  prefix: say('PAY', 'FK'),
  fields: [
    ...row(text('purpose', say('Purpose', '付款事由')), CHARGED_TO),
    ...row(
      money('amount', say('Amount', '付款金额'), TOTAL),
      date('dueOn', say('Due on', '最迟付款日期')),
    ),
    choice('payeeKind', say('Paid to', '收款方'), {
      listed: say('A listed supplier', '名录中的供应商'),
      other: say('Somebody else', '其他收款方'),
    }),
    ...hiddenIf(
      '=payeeKind != "listed"',
      ...row(
        pick('supplier', say('Supplier', '供应商'), { list: SUPPLIERS.id }),
        formula(
          'supplierBank',
          say('Supplier’s bank', '供应商开户行'),
          '=lookup("suppliers", supplier).bank',
          AS_TEXT,
        ),
        formula(
          'supplierAccount',
          say('Supplier’s account', '供应商账号'),
          '=lookup("suppliers", supplier).account',
          AS_TEXT,
        ),
      ),
    ),
    ...hiddenIf(
      '=payeeKind != "other"',
      ...row(
        text('payee', say('Account holder', '收款户名')),
        text('bank', say('Bank', '开户行')),
        text('account', say('Account number', '银行账号')),
      ),
    ),
    ...row(
      text('invoice', say('Invoice number', '发票号码'), { unique: true, ...OPTIONAL }),
      pick('purchaseRequest', say('Approved purchase', '关联采购申请'), {
        request: 'purchase',
        ...OPTIONAL,
      }),
    ),
    files('papers', say('Invoice or contract', '发票或合同')),
    TRANSFER,
  ],
  steps: [
    MANAGER,
    ACCOUNTS,
    when(
      'unusual',
      say('Unlisted, or over 10,000?', '名录外或超过 1 万元？'),
      IS_UNUSUAL,
      FINANCE_HEAD,
    ),
    when('large', say('Over 100,000?', '超过 10 万元？'), '=amount > 100000', CHIEF),
    PAY,
  ],
  standIn: 'chief',
  controls: [
    {
      id: 'unusualPayment',
      name: say(
        'The head of finance approves unlisted payees, and more than 10,000',
        '名录外收款方或超过 1 万元须经财务负责人批准',
      ),
      when: IS_UNUSUAL,
      approvedBy: 'financeHead',
      covers: 'amount payeeKind supplier payee account',
      before: 'pay',
    },
    {
      id: 'largePayment',
      name: say('The general manager approves more than 100,000', '超过 10 万元须经总经理批准'),
      when: '=amount > 100000',
      approvedBy: 'chief',
      covers: 'amount supplier payee account',
      before: 'pay',
    },
    CHECKER_DOES_NOT_PAY,
  ],
  lists: [SUPPLIERS],
  upkeep: say(
    'Enter or import your suppliers and their accounts under Lists.',
    '请在“数据列表”中录入或导入供应商及其银行账号。',
  ),
};
