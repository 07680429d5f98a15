import { choose, say } from './wording';

export const TABLE_SETTINGS = {
  'bf:decision': say('Table', '决策表'),
  'bf:decisionOutput': say('Column', '结果列'),
  'bf:result': say('Put the result in', '结果存入变量', [
    'If this is empty, each result column sets the variable of its name.',
    '留空时，每个结果列写入与其同名的变量。',
  ]),
  'bf:resultAs': choose(['As', '结果形式'], {
    '': say('The table’s own value', '决策表本身的值'),
    entry: say('One value', '单个值'),
    row: say('One rule’s results, by name', '一条规则的各项结果'),
    entries: say('A list of values', '值的列表'),
    rows: say('A list of rules’ results', '各条规则结果的列表'),
  }),
  'bf:onNoRule': choose(['If no rule fits', '没有适用的规则时'], {
    '': say('Stop, unless the table collects', '报错（收集型的表除外）'),
    fail: say('Stop with an error', '报错'),
    empty: say('Empty the variables', '清空变量'),
    keep: say('Leave the variables as they are', '保持变量不变'),
  }),
  hitPolicy: say('Hit policy', '命中策略'),
  columns: say('Columns', '列'),
};
