import { say } from './wording';

export const REPEAT_SETTINGS = {
  standardLoopCharacteristics: say('Again and again', '反复执行'),
  loopCondition: say('It repeats while', '重复的条件', [
    'Such as = not(passed). loopCounter says how many times it has run.',
    '例如 = not(passed)。loopCounter 为已执行的次数。',
  ]),
  loopMaximum: say('At most this many times', '最多执行次数'),
  testBefore: say('Test before the first time too', '第一次执行前也判断', [
    'The step is then left out where the condition does not hold.',
    '条件不满足时，将跳过此节点。',
  ]),
  'flowable:variableAggregation': say('Collect their results', '收集各自的结果', [
    'The list is set when all have finished, with an entry from each.',
    '全部完成后写入列表，每人或每次各占一项。',
  ]),
  'bf:value': say('Each entry is', '每一项的值'),
  'bf:input': say('Set for this step only', '仅供本节点使用的变量', [
    'A value is text, or a formula such as = amount * 2.',
    '值可以是文字，也可以是公式，例如 = amount * 2。',
  ]),
  'bf:output': say('Set in the request when it finishes', '完成时写入申请的变量'),
  'bf:keepsAnswer': say('Keep nothing else of its answer', '不保留返回结果中的其他内容'),
  'bf:feel': say('Formulas as in Camunda 8', '按 Camunda 8 的方式处理公式', [
    'Any value that begins with = is a formula, and a missing variable is empty.',
    '任何以 = 开头的值都是公式，不存在的变量视为空值。',
  ]),
};
