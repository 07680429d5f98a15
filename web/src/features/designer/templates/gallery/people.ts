import {
  choice,
  date,
  department,
  files,
  flag,
  formula,
  hiddenIf,
  moment,
  money,
  number,
  OPTIONAL,
  paragraph,
  period,
  row,
  sum,
  text,
  TOTAL,
} from '../fields';
import { approval, copy, say, when, type Template } from '../template';
import { CHIEF, FINANCE_HEAD, MANAGER, PEOPLE } from './common';

const HR = approval('hr', say('HR approves', '人事审批'), 'hr');
const TELL_HR = copy('tellHr', say('Copy to HR', '抄送人事'), 'hr');

export const leave: Template = {
  key: 'leave',
  name: say('Leave', '请假'),
  description: say(
    'Annual, sick and other leave. Over 3 days goes to HR, and over 10 to the general manager.',
    '年假、病假等各类请假。超过 3 天需人事审批，超过 10 天需总经理审批。',
  ),
  category: PEOPLE,
  icon: 'calendar',
  title: say(
    '{applicant().name}: {kind}, {period.days} d',
    '{applicant().name}的{kind}，{period.days} 天',
  ),
  prefix: say('LV', 'QJ'),
  fields: [
    choice('kind', say('Kind of leave', '请假类型'), {
      annual: say('Annual leave', '年假'),
      personal: say('Unpaid leave', '事假'),
      sick: say('Sick leave', '病假'),
      inLieu: say('Time off in lieu', '调休'),
      marriage: say('Marriage leave', '婚假'),
      parental: say('Maternity or paternity leave', '产假或陪产假'),
      bereavement: say('Bereavement leave', '丧假'),
    }),
    period('period', say('Dates', '起止日期'), { unit: 'halfDay', validate: { min: 0.5 } }),
    // Records add up numbers, and a date range is none.
    formula('days', say('Days of leave', '请假天数'), '=period.days'),
    paragraph('reason', say('Reason', '请假事由'), { validate: { required: '=kind != "annual"' } }),
    text('cover', say('Who covers for you', '工作交接人'), {
      properties: { picker: 'person' },
      ...OPTIONAL,
    }),
    files('certificate', say('Certificate', '证明材料'), {
      description: say('Needed for more than 2 days of sick leave.', '病假超过 2 天须提供。'),
      validate: { required: '=kind = "sick" and period.days > 2' },
    }),
  ],
  steps: [
    MANAGER,
    when('long', say('Over 3 days?', '超过 3 天？'), '=period.days > 3', HR),
    when('veryLong', say('Over 10 days?', '超过 10 天？'), '=period.days > 10', CHIEF),
    TELL_HR,
  ],
  standIn: 'hr',
  controls: [
    {
      id: 'longLeave',
      name: say('HR approves more than 3 days', '超过 3 天须经人事批准'),
      when: '=period.days > 3',
      approvedBy: 'hr',
      covers: 'period kind',
    },
    {
      id: 'veryLongLeave',
      name: say('The general manager approves more than 10 days', '超过 10 天须经总经理批准'),
      when: '=period.days > 10',
      approvedBy: 'chief',
      covers: 'period kind',
    },
  ],
  draw: {
    ledger: 'annual-leave',
    name: say('Annual leave', '年假'),
    account: '=applicant().id',
    amount: '=if kind = "annual" then period.days else 0',
  },
  upkeep: say(
    'Annual leave is taken from a balance. An admin grants people their days under Ledgers.',
    '年假从余额中扣减。请管理员在“额度台账”中为员工发放年假天数。',
  ),
};

export const overtime: Template = {
  key: 'overtime',
  name: say('Overtime', '加班'),
  description: say(
    'Work outside normal hours, for pay or time off. Over 3 hours goes to HR.',
    '工作时间以外的加班，可选加班费或调休。超过 3 小时需人事审批。',
  ),
  category: PEOPLE,
  icon: 'clock',
  title: say('{applicant().name}: {hours} h of overtime', '{applicant().name}加班 {hours} 小时'),
  prefix: say('OT', 'JB'),
  fields: [
    ...row(moment('begins', say('From', '开始时间')), moment('ends', say('Until', '结束时间'))),
    ...row(
      number('breaks', say('Breaks, in minutes', '休息时长（分钟）'), {
        defaultValue: 0,
        validate: { min: 0 },
      }),
      formula(
        'hours',
        say('Hours', '加班时长（小时）'),
        '=(ends - begins) / duration("PT1H") - breaks / 60',
        { decimalDigits: 2 },
      ),
    ),
    choice('reward', say('In return', '补偿方式'), {
      timeOff: say('Time off', '调休'),
      pay: say('Pay', '加班费'),
    }),
    paragraph('reason', say('Work to be done', '加班事由')),
  ],
  checks: [
    {
      require: '=hours > 0',
      message: say(
        'It must end after it begins, and be longer than its breaks.',
        '结束时间须晚于开始时间，且时长须大于休息时长。',
      ),
    },
    {
      require: '=hours <= 16',
      message: say(
        'Ask for each day by itself: at most 16 hours.',
        '请按天分别申请，单次不超过 16 小时。',
      ),
    },
  ],
  steps: [MANAGER, when('long', say('Over 3 hours?', '超过 3 小时？'), '=hours > 3', HR), TELL_HR],
  standIn: 'hr',
  controls: [
    {
      id: 'longOvertime',
      name: say('HR approves more than 3 hours', '超过 3 小时须经人事批准'),
      when: '=hours > 3',
      approvedBy: 'hr',
      covers: 'hours reward',
    },
  ],
};

const IS_LARGE_TRIP = '=abroad = true or estimate > 10000';

export const travel: Template = {
  key: 'travel',
  name: say('Business trip', '出差'),
  description: say(
    'A trip and what it will cost. Abroad or over 10,000 goes to the general manager.',
    '出差行程与费用预算。出境或预算超过 10,000 元需总经理审批。',
  ),
  category: PEOPLE,
  icon: 'plane',
  title: say('{applicant().name}: trip to {destination}', '{applicant().name}出差：{destination}'),
  prefix: say('TR', 'CC'),
  fields: [
    ...row(
      text('destination', say('Destination', '目的地')),
      choice('transport', say('Travelling by', '交通工具'), {
        train: say('Train', '火车'),
        plane: say('Plane', '飞机'),
        car: say('Car', '汽车'),
        other: say('Other', '其他'),
      }),
    ),
    flag('abroad', say('The trip goes abroad', '出境出差')),
    period('period', say('Dates', '起止日期'), { count: 'days' }),
    paragraph('purpose', say('Purpose', '出差事由')),
    ...row(
      money('fares', say('Fares', '交通费'), { validate: { min: 0 } }),
      money('hotel', say('Hotel, per night', '住宿费（每晚）'), {
        defaultValue: 0,
        validate: { min: 0 },
      }),
      money('daily', say('Other costs, per day', '其他费用（每天）'), {
        defaultValue: 0,
        validate: { min: 0 },
      }),
    ),
    formula(
      'estimate',
      say('Estimated cost', '预算合计'),
      '=fares + hotel * (period.days - 1) + daily * period.days',
      TOTAL,
    ),
  ],
  steps: [
    MANAGER,
    when('large', say('Abroad or over 10,000?', '出境或超过 1 万元？'), IS_LARGE_TRIP, CHIEF),
    copy('tellOffice', say('Copy to the office, for bookings', '抄送行政订票'), 'office'),
  ],
  standIn: 'chief',
  controls: [
    {
      id: 'largeTrip',
      name: say(
        'The general manager approves trips abroad or over 10,000',
        '出境或超过 1 万元须经总经理批准',
      ),
      when: IS_LARGE_TRIP,
      approvedBy: 'chief',
      covers: 'abroad estimate destination',
    },
  ],
};

const ADDS_COST = '=vacancy = "new" or yearlyCost > 300000';

export const hiring: Template = {
  key: 'hiring',
  name: say('Hiring', '招聘申请'),
  description: say(
    'Ask to fill a position. A new one, or over 300,000 a year, goes to finance and the general manager.',
    '申请招聘人员。新增编制或年薪合计超过 30 万元需财务负责人和总经理审批。',
  ),
  category: PEOPLE,
  icon: 'person',
  title: say('Hiring: {position} × {headcount}', '招聘{position} {headcount} 人'),
  prefix: say('HI', 'ZP'),
  fields: [
    ...row(
      text('position', say('Position', '招聘岗位')),
      department('department', say('Department', '用人部门')),
    ),
    choice('vacancy', say('Why it is open', '招聘原因'), {
      replacement: say('Somebody is leaving', '离职补缺'),
      new: say('A new position', '新增编制'),
    }),
    ...hiddenIf('=vacancy != "replacement"', text('leaver', say('Who is leaving', '离职人员'))),
    ...row(
      choice('terms', say('Terms', '用工形式'), {
        fullTime: say('Full time', '全职'),
        partTime: say('Part time', '兼职'),
        intern: say('Internship', '实习'),
      }),
      date('neededBy', say('Needed by', '期望到岗日期')),
    ),
    ...row(
      number('headcount', say('Number of people', '招聘人数'), { defaultValue: 1 }),
      money('salary', say('Monthly salary, at most', '月薪上限')),
      sum('yearlyCost', say('Salaries for a year', '年薪合计'), '=headcount * salary * 12'),
    ),
    paragraph('duties', say('Duties and requirements', '岗位职责与任职要求')),
  ],
  steps: [
    MANAGER,
    HR,
    when(
      'costly',
      say('New, or over 300,000?', '新增或超过 30 万元？'),
      ADDS_COST,
      FINANCE_HEAD,
      CHIEF,
    ),
    TELL_HR,
  ],
  standIn: 'chief',
  controls: [
    {
      id: 'everyHire',
      name: say('HR approves each position and its salary', '岗位和薪资须经人事批准'),
      approvedBy: 'hr',
      covers: 'position headcount salary',
    },
    {
      id: 'costlyHire',
      name: say(
        'The general manager approves new or costly positions',
        '新增编制或高成本岗位须经总经理批准',
      ),
      when: ADDS_COST,
      approvedBy: 'chief',
      covers: 'vacancy headcount yearlyCost',
    },
  ],
};
